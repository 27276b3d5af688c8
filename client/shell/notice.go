package shell

import (
	"image/color"
	"strings"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

type words struct {
	searching, reconnecting, won, lost, drawn, over, failed, again string
}

var (
	english = words{
		"Looking for players…", "Reconnecting…", "You win!", "You lose", "A draw", "The match is over",
		"The game cannot go on", "Press Enter or tap to play again",
	}
	chinese = words{"正在寻找玩家…", "正在重新连接…", "你赢了！", "你输了", "平局", "对局结束", "游戏无法继续", "按回车键或点击屏幕再来一局"}
)

func wordsFor(language string) *words {
	if strings.HasPrefix(language, "zh") {
		return &chinese
	}
	return &english
}

func (w *words) notice(session *client.Session) notice {
	switch session.Phase() {
	case client.Playing:
		return notice{}
	case client.Reconnecting:
		return notice{heading: w.reconnecting}
	case client.Failed:
		return notice{w.failed, session.Err().Error(), w.again}
	case client.Ended:
		return notice{heading: w.result(session), advice: w.again}
	default:
		return notice{heading: w.searching}
	}
}

func (w *words) result(session *client.Session) string {
	outcome, seat, players := session.Outcome(), int(session.Seat()), session.Players()
	switch {
	case outcome.Ending != match.Finished || seat >= len(players):
		return w.over
	case outcome.Winner == sim.Draw:
		return w.drawn
	case outcome.Winner == players[seat].Team:
		return w.won
	default:
		return w.lost
	}
}

// notice lies over the scene. The zero notice is not drawn.
type notice struct{ heading, detail, advice string }

func (n notice) String() string { return strings.TrimSpace(n.heading + " " + n.detail) }

var (
	night = color.NRGBA{0x16, 0x20, 0x2c, 0xff}
	veil  = color.NRGBA{0x16, 0x20, 0x2c, 0xb0}
	chalk = color.NRGBA{0xf2, 0xf5, 0xf8, 0xff}
)

func (n notice) draw(screen *stage.Stage) {
	if n.heading == "" {
		return
	}
	const headingSize, bodySize, gap = 30, 17, 16
	screen.SetLayer(stage.Layers - 1)
	screen.SetCamera(stage.Camera{Zoom: 1})
	screen.Fill(screen.View(), veil)
	area := screen.SafeArea().Grow(-gap)
	pen := stage.Point{X: area.Center().X, Y: area.Y + area.Height/3}
	style := stage.TextStyle{Size: headingSize, Bold: true, Color: chalk, Align: stage.AlignCenter, MaxWidth: area.Width}
	for _, text := range [...]string{n.heading, n.detail, n.advice} {
		if text != "" {
			pen.Y += screen.Paragraph(text, pen, style) + gap
		}
		style.Size, style.Bold = bodySize, false
	}
}
