import { type RelayHost, unlessRefused } from "../host.ts";
import { TickwellError } from "../shared/error.ts";
import { fromJson, toJson } from "../shared/json.ts";
import type { Credential, Profile } from "../shared/match.ts";
import { type Errands, hasCode } from "./errand.ts";

const keptFormat = 1;

/** What the host keeps. */
interface Known {
  token: string;
  player: string;
  /** As the server accepted it. */
  profile: Profile;
  /** A player who must never turn into a guest unasked. */
  registered: boolean;
  /** The match in which the player has a seat. */
  playing: string;
}

/** Who the player is, and how far the server knows it. */
export class Account {
  known: Known = { token: "", player: "", profile: {}, registered: false, playing: "" };
  /** A profile that the server has yet to hear of. */
  edited: Profile | undefined;
  credential: Credential | undefined;
  /** The last match whose seat the player does not want back. */
  left = "";
  readonly recalled: Promise<void>;
  /** What a newer program kept stays, for when it is back. */
  private keptByNewer = false;

  constructor(
    private readonly host: RelayHost,
    private readonly url: string,
    private readonly keeps: boolean,
  ) {
    this.recalled = keeps ? this.recall() : Promise.resolve();
  }

  note(changes: Partial<Known>): void {
    Object.assign(this.known, changes);
    if (this.keeps && !this.keptByNewer) {
      unlessRefused(() =>
        this.host.keep(toJson({ relayFormat: keptFormat, url: this.url, known: this.known })),
      );
    }
  }

  /** Runs a request with a token that holds the profile, and once more with a new one if that is refused. */
  async signed<Answer>(errands: Errands, request: (token: string) => Promise<Answer>): Promise<Answer> {
    await this.recalled;
    const attempt = async () => request(await this.introduce(errands));
    const hadToken = this.known.token !== "";
    return attempt().catch((error) => {
      if (!hadToken || !hasCode(error, "bad_token", "sign_in_off")) {
        throw error;
      }
      this.known.token = "";
      return attempt();
    });
  }

  private async recall(): Promise<void> {
    await this.host.prepare?.();
    const kept = unlessRefused(() =>
      fromJson<{ relayFormat: number; url: string; known: Known }>(this.host.kept()),
    );
    this.keptByNewer = (kept?.relayFormat ?? 0) > keptFormat;
    // One server's token is not for another to see.
    if (kept?.relayFormat === keptFormat && kept.url === this.url) {
      Object.assign(this.known, kept.known);
    }
  }

  private async introduce(errands: Errands): Promise<string> {
    const { known, edited, credential } = this;
    const signedIn = known.token !== "" && !credential;
    if (signedIn && !edited) {
      return known.token;
    }
    const profile = edited ?? known.profile;
    const asking = signedIn
      ? errands.post<Identity>("/v1/profile", known.token, profile)
      : this.signIn(errands, profile);
    const { token, player, ...accepted } = await asking.catch((error) => {
      if (hasCode(error, "moderated", "bad_request")) {
        this.edited = undefined;
      }
      throw error;
    });
    this.edited = this.edited === edited ? undefined : this.edited;
    this.credential = undefined;
    this.note({ token, player, profile: accepted, registered: known.registered || credential !== undefined });
    return token;
  }

  private async signIn(errands: Errands, profile: Profile): Promise<Identity> {
    const asGuest = () => errands.post<Identity>("/v1/guest", "", profile);
    const signInWith = (credential: Credential) =>
      errands.post<Identity>("/v1/signin", "", { ...profile, ...credential });
    if (this.credential) {
      return signInWith(this.credential);
    }
    if (this.known.registered) {
      throw new TickwellError("bad_token", "the player's sign-in has expired; sign in again");
    }
    const wechat = await this.host.logIn?.();
    return wechat
      ? signInWith({ wechat }).catch((error) =>
          hasCode(error, "sign_in_off") ? asGuest() : Promise.reject(error),
        )
      : asGuest();
  }
}

interface Identity extends Profile {
  readonly token: string;
  readonly player: string;
}
