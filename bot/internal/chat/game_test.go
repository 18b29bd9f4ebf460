package chat

import (
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/bot/internal/message"
)

func TestAGameForgivesSlips(t *testing.T) {
	c := newClub(t)
	game := c.do("Ann", message.Said, "/play "+tiny)
	hinted := c.tap("Ann", game, "Hint")
	hint := hinted[1].Blocks[len(hinted[1].Blocks)-1].Text
	picked := c.do("Ann", message.Pressed, hinted[1].Buttons[0][0].Data)
	c.want(textOf(picked), "Try", hint)
	moved := c.do("Ann", message.Said, "/play 1 3")
	if strings.Contains(textOf(moved), hint) {
		t.Error("the hint outlasts its move")
	}
	c.want(textOf(c.tap("Ann", c.tap("Ann", moved, "Restart"), "Restart")), "0 moves so far", "Undo brings")
	c.want(textOf(c.tap("Ann", moved, "Undo")), "1 move so far")
	won := c.do("Ann", message.Said, "/play 2 1\n3 2")
	c.want(textOf(c.tap("Ann", won, "New game")), "A new medium puzzle")
}

func TestAGameExplainsItsObstacles(t *testing.T) {
	b := newBench(t)
	b.want(b.said("/play rules: ball\nred ?blue\nblue red\ngreen green [closed until red]\n* [fill-only]\n* [only red]"),
		"one ball a move", "marked ?", "Tube 3 is closed by a curtain until a tube of red", "Tube 4 is fill-only", "Tube 5 takes only red")
	b.want(b.said("1 5"), "1 move so far", "!curtain")
	b.want(b.said("/play rules: drain\n"+tiny), "drain at the bottom")
}

func TestAGamesControlsUseThePlatformsRows(t *testing.T) {
	for rows, want := range map[int][]int{0: {4, 4, 4, 4, 5}, 10: {4, 4, 4, 4, 3, 2}} {
		b := newBench(t)
		ev := b.said("/play " + tiny + strings.Repeat("\n*", 13))
		ev.Origin.Can.ButtonRows = rows
		var got []int
		for _, row := range b.handle(ev)[0].Buttons {
			got = append(got, len(row))
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %d rows allowed, they have %v buttons, want %v", rows, got, want)
		}
	}
}
