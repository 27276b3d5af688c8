package auth

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
)

// WeChatURL is where a code from wx.login is exchanged.
const WeChatURL = "https://api.weixin.qq.com/sns/jscode2session"

// The errcodes that are no fault of the server's set-up.
const (
	weChatBusy        = -1
	weChatInvalidCode = 40029
	weChatUsedCode    = 40163
	weChatRiskyUser   = 40226
	weChatTooFrequent = 45011
)

// weChatConnections carry over a thousand sign-ins a second.
const weChatConnections = 256

// weChatClient follows no redirect, which would pass the secret on as the referrer. Its
// connections are bounded, since anybody can ask for a sign-in.
var weChatClient = &http.Client{
	Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, MaxConnsPerHost: weChatConnections, MaxIdleConnsPerHost: weChatConnections, IdleConnTimeout: time.Minute},
	Timeout:       5 * time.Second,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// WeChat exchanges login codes. The secret is in the request's URL, so nothing that
// might quote that is ever logged or returned: no URL, and no text from the answer.
type WeChat struct {
	URL, AppID, Secret string
	Log                *slog.Logger
}

type weChatSession struct {
	OpenID string `json:"openid"`
	Code   int    `json:"errcode"`
}

// Check returns the account of the user who was given a code.
func (w *WeChat) Check(ctx context.Context, code string) (api.Account, *match.Refusal) {
	session, failure := w.exchange(ctx, code)
	switch {
	case failure != "":
		w.Log.Warn("cannot exchange a WeChat code", "cause", failure)
		fallthrough
	case session.Code == weChatBusy:
		return api.Account{}, match.Refuse(match.CodeUnreachable, "WeChat's sign-in is not answering").After(time.Second)
	case session.Code == weChatTooFrequent:
		return api.Account{}, match.Refuse(match.CodeTooFrequent, "WeChat has had too many sign-ins by this user").After(time.Minute)
	case session.Code == weChatInvalidCode || session.Code == weChatUsedCode || session.Code == weChatRiskyUser:
		return api.Account{}, match.Refuse(match.CodeBadCredential, "WeChat refused the code, with errcode %d", session.Code)
	case session.Code != 0 || session.OpenID == "":
		w.Log.Error("WeChat refused the exchange of a code; check the app's id and secret", "errcode", session.Code)
		return api.Account{}, match.Refuse(match.CodeBadCredential, "WeChat refused this server's request, with errcode %d", session.Code)
	}
	return api.Account{ID: "wechat:" + session.OpenID, Registered: true}, nil
}

func (w *WeChat) exchange(ctx context.Context, code string) (session weChatSession, failure string) {
	const maxAnswer = 4 << 10
	query := url.Values{"appid": {w.AppID}, "secret": {w.Secret}, "js_code": {code}, "grant_type": {"authorization_code"}}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, w.URL+"?"+query.Encode(), nil)
	if err != nil {
		return session, "the URL is malformed"
	}
	response, err := weChatClient.Do(request)
	if cause, _ := errors.AsType[*url.Error](err); cause != nil && cause.Timeout() {
		return session, "no answer in time"
	} else if err != nil {
		return session, "no connection, or a broken one"
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return session, "the status is " + http.StatusText(response.StatusCode)
	}
	if json.NewDecoder(io.LimitReader(response.Body, maxAnswer)).Decode(&session) != nil {
		return session, "the answer is not JSON"
	}
	return session, ""
}
