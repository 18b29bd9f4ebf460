package puzzle

import (
	"context"
	"encoding/json"
	"errors"
	"image/color"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

// A PictureReader looks for a kit's puzzle in a photo. It returns [ErrNotMine]
// if there is none, and the context's error soon after that ends. An unsure
// reading is no error, but a Sighting with doubts. Before any costly work, it
// returns that as a [CloserLook].
type PictureReader func(ctx context.Context, photo *vision.Photo) (Sighting, error)

// A CloserLook is the error of a reader that could not settle a picture cheaply.
// It is the rest of the reading, and is called only if no other reader is sure.
type CloserLook func() (Sighting, error)

func (CloserLook) Error() string { return "the picture needs a closer look" }

// ErrNotMine is the error for a picture that does not show a reader's puzzle,
// or, from [ReadPicture], any reader's.
var ErrNotMine = say.Error("picture.no_puzzle")

// A Sighting is what a reader saw in a picture. It is stored as JSON, so that
// no picture is read twice.
type Sighting struct {
	// Kind names the kind of puzzle.
	Kind string `json:"kind"`
	// Text is the board in the kind's clean format. It is a valid puzzle if the
	// sighting is Sure, and otherwise need not be.
	Text string `json:"text"`
	// Draft is the board in the form that the kit's editor opens, for a kit
	// whose Text cannot hold every invalid board.
	Draft json.RawMessage `json:"draft,omitempty"`
	// Colors has the game's own colour for each name in Text.
	Colors map[string][3]uint8 `json:"colors,omitempty"`
	// Rows has the number of tubes in each of the game's rows, from the top.
	Rows []int `json:"rows,omitempty"`

	// Retake says why no correction can be trusted to mend this picture, such as
	// an advert over the board, and asks for another. It comes before all doubts.
	Retake say.Text `json:"retake,omitzero"`
	// Doubts say where the board may be misread, the gravest first.
	Doubts []Doubt `json:"doubts,omitempty"`
	// Questions are what the picture cannot tell, however well it is read.
	Questions []Question `json:"questions,omitempty"`

	// Summary says in a sentence what was read.
	Summary say.Text `json:"summary,omitzero"`
	// Printed is what the read command writes to standard output, if that is not
	// Text, and Aside is what it writes to standard error.
	Printed string `json:"printed,omitempty"`
	Aside   string `json:"aside,omitempty"`
}

// Sure reports whether Text is the board in the picture. Its Questions must
// still be answered before any verdict.
func (s Sighting) Sure() bool { return s.Retake.IsZero() && len(s.Doubts) == 0 }

// Look returns how the picture showed the board.
func (s Sighting) Look() Look {
	look := Look{Rows: s.Rows, Colors: map[string]color.RGBA{}}
	for name, c := range s.Colors {
		look.Colors[name] = vision.RGB(c).RGBA()
	}
	return look
}

// A Doubt is a reason to think that a board is misread.
type Doubt struct {
	Why say.Text `json:"why"`
	// Spots are the parts to check. There are none if it is about the whole board.
	Spots []Spot `json:"spots,omitempty"`
	// Check names the Spots in words, for where no picture can ring them.
	Check say.Text `json:"check,omitzero"`
}

// A Spot is a part of a board, counted from 0: a tube and a cell from its
// bottom, or a grid's row and column.
type Spot struct {
	Part int `json:"part"`
	Cell int `json:"cell"`
}

// WholePart is the Cell of a Spot that is a whole tube or row.
const WholePart = -1

// A Question is something that only the player knows.
type Question struct {
	Topic Topic    `json:"topic"`
	Ask   say.Text `json:"ask"`
	// Part is the tube that an AskObstacle is about, counted from 0.
	Part int `json:"part,omitempty"`
}

// A Topic says what kind of answer a Question takes.
type Topic string

const (
	// AskRules asks whether a move takes one piece or a run. Text names neither.
	// The answer holds for the player's later pictures too.
	AskRules Topic = "rules"
	// AskObstacle asks what is on a tube. Text shows the tube without it, and a
	// Doubt names the tube too.
	AskObstacle Topic = "obstacle"
)

// ReadPicture decodes a file once and offers it to each reader that is not nil,
// and then takes the closer looks that they ask for. It returns the first sure
// sighting, or else the first unsure one.
func ReadPicture(ctx context.Context, file []byte, readers ...PictureReader) (Sighting, error) {
	photo, err := vision.Decode(ctx, file)
	if err != nil {
		return Sighting{}, err
	}
	var looks []CloserLook
	for _, read := range readers {
		if read != nil {
			looks = append(looks, func() (Sighting, error) { return read(ctx, photo) })
		}
	}
	var unsure []Sighting
	for ; len(looks) > 0; looks = looks[1:] {
		seen, err := looks[0]()
		switch closer, wanted := errors.AsType[CloserLook](err); {
		case wanted:
			looks = append(looks, closer)
		case errors.Is(err, ErrNotMine):
		case err != nil || seen.Sure():
			return seen, err
		default:
			unsure = append(unsure, seen)
		}
	}
	if len(unsure) == 0 {
		return Sighting{}, ErrNotMine
	}
	return unsure[0], nil
}
