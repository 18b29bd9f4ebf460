package chat

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/say"
)

func (m memoryStore) bytes() (all, largest int) {
	for _, value := range m {
		all, largest = all+len(value), max(largest, len(value))
	}
	return all, largest
}

// named returns a board with two names of that many characters, in tall tubes.
func named(letter string, length, height int) string {
	a, b := strings.Repeat(letter, length-1)+"a ", strings.Repeat(letter, length-1)+"b "
	return strings.Repeat(a, height-1) + b + "\n" + strings.Repeat(b, height-1) + a + "\n*\n*"
}

func TestAColoursNameHasAStatedLimit(t *testing.T) {
	for _, letter := range []string{"x", "<", "я"} {
		b := newBench(t)
		b.want(b.said(named(letter, 40, 2)), "Shortest solution")
		for _, length := range []int{41, 5_000} {
			b.want(b.said(named(letter, length, 2)), "at most 40 characters")
			b.want(b.said("/play "+named(letter, length, 2)), "at most 40 characters")
		}
	}
}

func TestALargeBoardIsStoredOnce(t *testing.T) {
	var board strings.Builder
	for tube := range 12 {
		for cell := range 12 {
			color := tube
			if cell == 0 && tube < 2 {
				color = 1 - tube
			}
			fmt.Fprintf(&board, "%s%c ", strings.Repeat("x", 39), 'a'+color)
		}
		board.WriteString("\n")
	}
	board.WriteString("*")
	b := newBench(t)
	code := codeIn(textOf(b.say(board.String())))
	again := func() {
		b.want(b.said("/show "+code), "Shortest solution")
		b.want(b.said("/play "+board.String()), "0 moves so far")
		b.want(b.said("1 13"), "1 move so far")
	}
	again()
	before, _ := b.store.bytes()
	again()
	if after, _ := b.store.bytes(); after-before > board.Len()/2 {
		t.Errorf("copies of a board of %d bytes took %d", board.Len(), after-before)
	}
	for key := range b.store {
		if strings.HasPrefix(key, shelves) {
			delete(b.store, key)
		}
	}
	b.want(b.said("/show "+code), "expired")
}

func TestAGameOfEndlessWalksIsRefusedInWords(t *testing.T) {
	b := newBench(t)
	b.say("/play\n" + strings.Repeat("#", 16) + "\n#@----------$-.#\n" + strings.Repeat("#", 16))
	walk := strings.Repeat("9r9l", 2_500)
	b.want(b.said(walk), "0 pushes so far")
	b.want(b.said(walk), "0 pushes so far")
	b.want(b.said(walk), "at most 100000 steps")
	b.want(b.said("restart"), "0 pushes so far")
	b.want(b.said(strings.Repeat("9r9l", 15_000)), "at most 100000 steps")
	if _, largest := b.store.bytes(); largest > maxRecord {
		t.Errorf("a record has %d bytes", largest)
	}
}

func TestCostlyWorkIsLeftForLater(t *testing.T) {
	b := newBench(t)
	code := codeIn(textOf(b.say(tiny)))
	b.admit = func(cost Cost) error {
		if cost.Time > 50*time.Millisecond || cost.Memory > 45<<20 {
			return ErrNeedsTime
		}
		return nil
	}
	tap := b.event(message.Pressed, newButton(say.Text{}, opAnimation, code).Data)
	replies, err := New(b.store, b, b.clock).Handle(t.Context(), tap)
	rest, unfinished := errors.AsType[message.Unfinished](err)
	if len(replies) > 0 || !unfinished {
		t.Fatalf("the animation got %d replies and %v", len(replies), err)
	}

	var photo bytes.Buffer
	if err := png.Encode(&photo, image.NewGray(image.Rect(0, 0, 3000, 3000))); err != nil {
		t.Fatal(err)
	}
	upload := b.said("")
	upload.Content.File = &message.Upload{Data: photo.Bytes()}
	if _, err := New(b.store, b, b.clock).Handle(t.Context(), upload); !errors.Is(err, ErrNeedsTime) {
		t.Errorf("the photo got %v", err)
	}

	for _, text := range []string{strings.Repeat("#####\n#@$.#\n#####\n\n", 50_000), strings.Repeat("r2b2 ", 10_000)} {
		upload.Content.File = &message.Upload{Name: "levels.txt", Data: []byte(text)}
		if _, err := New(b.store, b, b.clock).Handle(t.Context(), upload); !errors.Is(err, ErrNeedsTime) {
			t.Errorf("a text of %d bytes got %v", len(text), err)
		}
	}

	b.admit, tap.Sequel = func(Cost) error { return nil }, rest.Sequel
	if replies := b.handle(tap); len(replies) != 2 || replies[0].Action != message.Popup || replies[1].Files[0].Type != message.Animation {
		t.Errorf("the sequel said %q", textOf(replies))
	}
}

func TestAPictureIsReadOnceThoughItsEventChangesLane(t *testing.T) {
	b, readings := newBench(t), 0
	b.admit = func(cost Cost) error {
		if cost.Memory > readingMemory {
			readings++
			return nil
		} else if cost.Memory == drawingMemory {
			return ErrNeedsTime
		}
		return nil
	}
	shot := image.NewRGBA(image.Rect(0, 0, 720, 1000))
	fill := func(x, y, w, h int, c color.RGBA) {
		draw.Draw(shot, image.Rect(x, y, x+w, y+h), image.NewUniform(c), image.Point{}, draw.Src)
	}
	night, glass, paints := color.RGBA{20, 22, 40, 255}, color.RGBA{200, 200, 210, 255}, []color.RGBA{{220, 40, 40, 255}, {40, 170, 60, 255}, {40, 80, 220, 255}}
	fill(0, 0, 720, 1000, night)
	for tube := range 5 {
		fill(90+tube*110, 350, 68, 274, glass)
		fill(94+tube*110, 350, 60, 270, night)
		for cell := 0; cell < 4 && tube < len(paints); cell++ {
			fill(94+tube*110, 380+60*cell, 60, 60, paints[(tube+cell)%len(paints)])
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, shot); err != nil {
		t.Fatal(err)
	}
	ev := b.said("/play").Parsed()
	ev.Content.File = &message.Upload{Data: file.Bytes()}
	if _, err := New(b.store, b, b.clock).Handle(t.Context(), ev); !errors.Is(err, ErrNeedsTime) {
		t.Fatalf("the trial: %v", err)
	}
	var moved message.Event
	if stored, err := json.Marshal(ev); err != nil || json.Unmarshal(stored, &moved) != nil {
		t.Fatal("the event cannot be stored")
	}
	moved.Content.File.Data = file.Bytes()
	trial := b.admit
	b.admit = func(cost Cost) error { _ = trial(cost); return nil }
	if b.want(moved, "0 moves so far"); readings != 1 {
		t.Errorf("read it %d times", readings)
	}
}
