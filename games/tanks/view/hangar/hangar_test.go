package hangar_test

import (
	"math"
	"slices"
	"testing"

	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/view/hangar"
)

func TestAFullHangarLoadsThoseInViewFirstAndFreesThemOnLeaving(t *testing.T) {
	d := serve(t, 99).enter(900, 500)
	// Bots drive in and out of view, so the first twelve are only mostly there.
	d.await("the first portraits", func(now hangar.Status) bool { return now.Loader.Ready >= 12 })
	first := d.hangar()
	if shown := slices.DeleteFunc(first.InView, func(seen hangar.Seen) bool { return seen.Portrait == "" }); len(shown) < 8 {
		t.Errorf("only %d of the first %d portraits are in view", len(shown), first.Loader.Ready)
	}
	d.await("every portrait", func(now hangar.Status) bool { return now.Here == 100 && now.Loader.Ready == 100 })
	if calls := len(d.page.Stage.List().Batches); calls > 8 || d.status().ArtError != "" {
		t.Errorf("%d draw calls; %s", calls, d.status().ArtError)
	}

	d.await("a name to give way", func(now hangar.Status) bool {
		var plates []stage.Rect
		for _, seen := range now.InView {
			if seen.Plate.Width > 0 && slices.ContainsFunc(plates, seen.Plate.Overlaps) || seen.Plate.Width == 0 && seen.Seat == now.Seat {
				t.Fatalf("the name %s is hidden or lies on another: %v", seen.Name, seen.Plate)
			} else if seen.Plate.Width > 0 {
				plates = append(plates, seen.Plate)
			}
		}
		return len(plates) > 5 && len(plates) < len(now.InView)
	})

	// The server shares this process, so only the quietest frame is the game's own.
	fewest := math.Inf(1)
	for range 50 {
		fewest = min(fewest, testing.AllocsPerRun(1, d.frame))
	}
	if fewest > 0 {
		t.Errorf("every frame makes %v allocations or more", fewest)
	}

	d.tap("Escape")
	if screen, held := d.status().Screen, d.faces.Stats().Ready; screen != "menu" || held > 1 {
		t.Errorf("after leaving, the screen is %s and %d portraits are held", screen, held)
	}
}

func TestEveryDeviceDrives(t *testing.T) {
	t.Parallel()
	d := serve(t, 0).enter(844, 390)
	seat := d.hangar().Seat
	drive := func(by string, way float32) {
		from := d.sees(seat).X
		d.await("driving by "+by, func(hangar.Status) bool { return (d.sees(seat).X-from)*way > 1.5 })
	}
	d.input.Press("KeyD")
	drive("keyboard", 1)
	d.input.Release("KeyD")
	d.input.Tilt(stage.Point{X: -1}, stage.Point{})
	drive("gamepad", -1)
	d.input.Tilt(stage.Point{}, stage.Point{})
	d.input.TouchAt(0, stage.Point{X: 100, Y: 300})
	d.input.TouchAt(0, stage.Point{X: 160, Y: 300})
	drive("touch", 1)
}

func TestChatAndOutfitsReachOthersUntilThePlayerLeaves(t *testing.T) {
	t.Parallel()
	room := serve(t, 0)
	watcher, player := room.enter(1280, 720), room.enter(360, 640)
	seat := player.hangar().Seat
	hears := func(text string) {
		t.Helper()
		watcher.await(text, func(now hangar.Status) bool {
			return len(now.Chat) > 0 && now.Chat[0] == hangar.Said{Name: player.sees(seat).Name, Text: text} && watcher.sees(seat).Bubble == text
		})
	}
	player.send("  wasd o {} 你好 ")
	hears("wasd o {} 你好")
	player.touch("hangar.chat", "hangar.quick3")
	hears("Good game")
	player.tap(stage.GamepadY, stage.GamepadRight, stage.GamepadA)
	hears("Nice tank!")

	before := watcher.sees(seat).Outfit
	player.touch("hangar.outfit", "outfit.hull", "done")
	watcher.await("the new hull", func(hangar.Status) bool { return watcher.sees(seat).Outfit.Hull != before.Hull })

	player.touch("hangar.leave")
	watcher.await("the player to go", func(now hangar.Status) bool { return now.Here == 1 && len(now.InView) == 1 && now.Loader.Ready == 1 })
}

func TestARefusedLineReturnsToTheField(t *testing.T) {
	t.Parallel()
	d := serve(t, 0).enter(1280, 720)
	d.send("rude")
	d.tap("Enter")
	d.await("the line", func(hangar.Status) bool { return d.input.Focused().Text == "rude" })
	if chat := d.hangar().Chat; len(chat) > 0 {
		t.Errorf("the log has %v", chat)
	}
}
