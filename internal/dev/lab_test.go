//go:build !wasm

package dev

import "fmt"

// labHelpers work the lab's controls, and read a player's report.
const labHelpers = `(
	globalThis.tile = (n) => document.querySelectorAll(".tile:not([hidden])")[n],
	globalThis.player = (n) => tile(n).querySelector("iframe").contentWindow.tickwellInspect(),
	globalThis.together = (...all) => all.every((n) => player(n).phase === "playing" && player(n).match === player(0).match),
	globalThis.click = (selector, within = document) => within.querySelector(selector).click(),
	globalThis.slide = (within, name, value) => {
		const slider = within.querySelector("[name=" + name + "]");
		slider.value = value;
		slider.dispatchEvent(new Event("input"));
	})`

func (s *session) useTheLab() {
	s.run(labHelpers)
	s.until(`together(0, 1) && player(0).seat !== player(1).seat`)
	s.run(`click(".tickwell-problems button")`)
	s.until(`document.querySelector("[title=Floe]").innerText.includes("16")`)
	s.until(`/Frame\s+(?!0\.0)[\d.]+ ms[^]*Ticks behind\s+\d/.test(document.querySelector("dl").innerText)`)
	s.run(`click("[title=Pucks]")`)
	s.until(`document.querySelector("[title='Pucks[3]']").innerText.includes("Owner: 3")`)

	s.run(`(slide(tile(1), "delay", 300), slide(tile(1), "loss", 30))`)
	// A machine that is busy enough makes a client give up on datagrams, and then none are lost.
	s.until(`player(1).stats.RoundTrip > 280e6 && (player(1).stats.Loss > 0.15 || player(1).transport === "ws")`)
	s.until(`player(1).stats.RoundTrip > player(0).stats.RoundTrip + 150e6`)
	s.SaveScreenshot("lab")
	s.run(`slide(document.querySelector(".everyone"), "loss", 0)`)

	back := fmt.Sprintf(`together(0, 1) && player(1).match + player(1).seat === %q`, s.run("player(1).match + player(1).seat"))
	links := s.run(`(click("[name=drop]", tile(1)), player(1).stats.Links)`)
	s.until(`player(1).phase === "reconnecting"`)
	s.until(`%s && player(1).stats.Links > %s`, back, links)
	s.until(`(click("[name=crash]", tile(1)), !tile(1).querySelector("iframe"))`)
	s.until("%s", back)
	s.run(`click("[value=ws]")`)
	s.until(`%s && player(1).transport === "ws" && player(1).stats.RoundTrip > 280e6`, back)

	s.run(`(slide(tile(1), "delay", 0), click("[value=state]"), click("[name=add]"))`)
	s.until(`together(0, 1, 2) && player(0).mode === "state" && new Set([0, 1, 2].map((n) => player(n).seat)).size === 3`)
	s.run(`(click("[name=remove]", tile(0)), click("[value=offline]"))`)
	s.until(`document.querySelectorAll(".tile").length === 2 && [0, 1].every((n) => player(n).mode === "offline" && player(n).tick > 0)`)
}
