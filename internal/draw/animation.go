package draw

import (
	"math"
	"time"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/encode"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

const (
	// A film's puzzle is scaled to filmSide, or as near as keeps it legible.
	filmSide        = 600
	longestFilmSide = 1000
	filmPadding     = 20
	filmLine        = 48
	filmBar         = 8

	// maxFilmBytes leaves room in 2 MB for the last frame. maxFilmPixels,
	// summed over the frames, bounds the time that making them takes.
	maxFilmBytes  = 1_750_000
	maxFilmPixels = 200_000_000
	maxFrames     = 600

	startPause  = 1200 * time.Millisecond
	stepPause   = 450 * time.Millisecond
	motionDelay = 60 * time.Millisecond
	endPause    = 2500 * time.Millisecond
)

// Animation draws moves, played from p, as a looping GIF of under 2 MB. A long
// solution gets fewer frames of motion, and a very long one skips steps.
func Animation(kit *puzzle.Kit, p solver.Puzzle, moves []solver.Move, opts Options) ([]byte, error) {
	story, err := newStory(kit, p, moves, opts)
	if err != nil {
		return nil, err
	}
	f := newFilm(story)
	frames := min(maxFrames, maxFilmPixels/(f.width*f.height), len(story.steps)+f.motion)
	for {
		reel, fitting, err := f.shoot(frames)
		if err != nil {
			return nil, err
		} else if reel != nil {
			return reel.GIF()
		}
		// Fewer frames differ more from each other, so aim well below what fitted.
		frames = fitting * 2 / 3
	}
}

// A film is the layout of a story's animation.
type film struct {
	story
	width, height int
	board         canvas.Rect
	// motion is how many frames of motion the steps would like in all.
	motion int
}

func newFilm(s story) film {
	w, h := s.Size(1)
	side := max(w, h)
	zoom := min(max(filmSide, side*0.7), longestFilmSide) / side
	f := film{story: s, board: canvas.Rect{Y: filmPadding + filmLine, W: w * zoom, H: h * zoom}}
	// Chat apps turn a GIF into video, which needs even sides.
	even := func(v float64) int { return 2 * int(math.Ceil(v/2)) }
	f.width = even(max(f.board.W, filmSide*0.75) + 2*filmPadding)
	f.height = even(max(f.board.Y+f.board.H+filmPadding+filmBar, float64(f.width)/maxAspect))
	f.board.X = (float64(f.width) - f.board.W) / 2
	for st := range s.play {
		f.motion += f.framesFor(st)
	}
	return f
}

func (f film) framesFor(s puzzle.MarkedStep) int {
	if own, ok := f.Painter.(puzzle.Pacer); ok {
		return own.Frames(s)
	}
	return puzzle.UsualFrames
}

// shoot takes at most that many frames between the first and the last. If they
// outgrow the file, it returns only how many did fit.
func (f film) shoot(frames int) (reel *encode.Film, fitting int, err error) {
	c := canvas.New(f.width, f.height, theme.Panel)
	defer c.Release()
	reel = new(encode.Film)
	total := len(f.steps)
	line := canvas.Rect{X: filmPadding, Y: filmPadding * 0.7, W: float64(f.width) - 2*filmPadding, H: filmLine}
	take := func(s puzzle.Scene, title heading, done int, delay time.Duration) {
		whole := canvas.Rect{W: float64(f.width), H: float64(f.height)}
		c.Rect(whole, theme.Panel)
		s.Film = true
		f.Paint(c, f.board, s)
		if len(s.Steps) > 0 {
			drawCaption(c, line, s.Steps[0].Number, f.caption(s.Steps[0]))
		} else {
			drawLine(c, line, f.Say(title.title), title.color)
		}
		bar := canvas.Rect{Y: whole.H - filmBar, W: whole.W, H: filmBar}
		c.Rect(bar, theme.Page)
		bar.W *= float64(done) / float64(max(total, 1))
		c.Rect(bar, theme.Accent)
		reel.Add(c.Image(), delay)
	}

	start := heading{title: say.New("picture.start"), color: theme.Text}
	if frames < total {
		start.title = say.New("picture.start_skipping", "Shown", frames, "Count", total)
	}
	take(puzzle.Scene{Position: f.start}, start, 0, startPause)
	spare := max(frames-total, 0)
	for s := range f.play {
		if s.Number*frames/total == (s.Number-1)*frames/total {
			continue
		}
		if err := f.ask((frames - fitting) * f.width * f.height); err != nil {
			return nil, 0, err
		}
		now := puzzle.Scene{Position: s.Before, Steps: []puzzle.MarkedStep{s}}
		take(now, heading{}, s.Number-1, stepPause)
		wanted := f.framesFor(s)
		motion := min(wanted, wanted*spare/max(f.motion, 1))
		for i := range motion {
			now.Progress = float64(i+1) / float64(motion+1)
			take(now, heading{}, s.Number-1, min(motionDelay*time.Duration(wanted)/time.Duration(motion), 3*motionDelay))
		}
		if reel.Size() > maxFilmBytes {
			return nil, fitting, nil
		}
		fitting += 1 + motion
	}
	end := heading{title: say.New("picture.end"), color: theme.Text}
	if f.end.Solved() {
		end = heading{title: say.New("picture.solved"), color: theme.Good}
	}
	if total > 0 {
		take(puzzle.Scene{Position: f.end}, end, total, endPause)
	}
	return reel, fitting, nil
}
