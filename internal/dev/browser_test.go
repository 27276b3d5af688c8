//go:build !wasm

package dev

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tickwell/tickwell/internal/browsertest"
)

// buildPatience is for a cold cache on a busy machine.
const buildPatience = 5 * time.Minute

// phoneName leads to the loopback, but a browser does not take it for secure.
const phoneName = "phone.test"

type session struct {
	*browsertest.Page
	test             *testing.T
	game, cache, url string
}

func TestEditsArePlayedAndTheLabWorks(t *testing.T) {
	t.Parallel()
	browser := browsertest.Launch(t, chromedp.Flag("host-resolver-rules", "MAP "+phoneName+" 127.0.0.1"))
	s := &session{test: t, game: filepath.Join(t.TempDir(), "my game"), cache: t.TempDir(), Page: browser.NewPage(t, 320, 240)}
	browsertest.CopyGame(t, "../..", "sumo", s.game)
	s.replace("rules/rules.go", "[4]int16", `["<b>bold</b>"]int16`)
	s.startDev()
	// Drawing in software at full rate would take most of the test's processor time.
	s.RunBeforeEachLoad(`requestAnimationFrame = (draw) => setTimeout(draw, 100)`)

	s.Do(chromedp.Navigate(strings.Replace(s.url, "127.0.0.1", phoneName, 1)))
	s.mendABadStart()
	s.editWhilePlaying()
	s.checkServerEndsWithItsInput()
	s.Do(chromedp.EmulateViewport(900, 560), chromedp.Navigate(s.url+"/lab"))
	s.useTheLab()
}

func (s *session) startDev() {
	output, printed := io.Pipe()
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		printed.CloseWithError(Run(ctx, Options{Game: s.game, Addr: "127.0.0.1:0", Hosts: []string{phoneName}, Cache: s.cache, Output: printed}))
	})
	lines := bufio.NewReader(output)
	first, err := lines.ReadString('\n')
	running.Go(func() { _, _ = io.Copy(s.test.Output(), lines) })
	s.test.Cleanup(func() {
		stop()
		running.Wait()
	})
	if err != nil {
		s.test.Fatal(err)
	}
	s.url = strings.TrimSpace(strings.TrimPrefix(first, greeting))
}

func (s *session) replace(file, old, replacement string) {
	s.test.Helper()
	browsertest.Replace(s.test, filepath.Join(s.game, file), old, replacement)
}

func (s *session) until(format string, arguments ...any) {
	s.test.Helper()
	s.Until(2*browsertest.Patience, fmt.Sprintf(format, arguments...))
}

func (s *session) run(script string) string {
	s.test.Helper()
	return browsertest.Run(s.Page, chromedp.Evaluate[string]("String("+script+")"))
}

func (s *session) untilProblem(text string) {
	s.test.Helper()
	s.until(`document.querySelector(".tickwell-problems:not([hidden])").innerText.includes(%q)`, text)
}

func (s *session) mendABadStart() {
	s.Until(buildPatience, `!document.querySelector(".tickwell-problems").hidden`)
	s.untilProblem(`"<b>bold</b>"`)
	s.SaveScreenshot("dev-error")
	s.replace("main.go", "func main() {", `func main() { panic("no start");`)
	s.replace("rules/rules.go", `"<b>bold</b>"`, "4")
	s.Until(buildPatience, `document.body.innerText.includes("panic: no start")`)
	s.replace("main.go", `panic("no start");`, "")
	s.until(`tickwell.phase === "playing" && !isSecureContext && tickwellInspect().transport === "ws"`)
	s.until(`document.querySelector(".tickwell-problems").hidden`)
	s.KeyDown("ArrowRight")
	s.until(`Object.values(tickwell.world.Pucks)[tickwell.seat].Vel.X > 0.2`)
	s.KeyUp("ArrowRight")
}

func (s *session) editWhilePlaying() {
	workbook, first := filepath.Join(s.game, "content/tables/tuning.xlsx"), s.run("tickwell.match")
	browsertest.SetCell(s.test, workbook, "C2", "wide")
	s.untilProblem("C2")
	// No match may end while the test is looking at it.
	browsertest.SetCell(s.test, workbook, "C8", 100_000)
	browsertest.SetCell(s.test, workbook, "C2", 12)
	s.replace("rules/rules.go", "sim.Content[Tuning](setup).Floe", "sim.Content[Tuning](setup).Floe + fixed.Num(float64(fixed.One)*float64(len(setup.Players)))")
	s.until(`tickwell.phase === "playing" && tickwell.world.Floe === 16 && tickwell.match !== %q`, first)
	s.untilProblem("rules/rules.go:")
	s.untilProblem("floating point")

	seat := s.run("(globalThis.old = true, tickwell.match + tickwell.seat)")
	s.replace("view/view.go", "Arrows or drag", "Steer")
	s.until(`!globalThis.old && tickwell.phase === "playing"`)
	if now := s.run("tickwell.match + tickwell.seat"); now != seat {
		s.test.Errorf("an edit to the view moved the player from %s to %s", seat, now)
	}
}

// checkServerEndsWithItsInput stands for a dev that is killed, and so cannot end its server.
func (s *session) checkServerEndsWithItsInput() {
	binaries, _ := filepath.Glob(filepath.Join(s.cache, "*", "draft", "my game*"))
	if len(binaries) != 1 {
		s.test.Fatalf("the servers are %q", binaries)
	}
	ctx, cancel := context.WithTimeout(s.test.Context(), browsertest.Patience)
	defer cancel()
	server := exec.CommandContext(ctx, binaries[0], "serve", "--addr", "127.0.0.1:0", "--data", s.test.TempDir())
	if output, _ := server.CombinedOutput(); ctx.Err() != nil || strings.Contains(string(output), "my game:") {
		s.test.Errorf("the server did not end for want of input: %s", output)
	}
}
