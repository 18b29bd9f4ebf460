package chat

import (
	"slices"
	"unicode/utf8"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/say"
)

// A screen is the content of a reply. Texts become strings as they are added.
type screen struct {
	language say.Language
	blocks   []message.Block
	files    []message.File
	buttons  [][]message.Button
	// mostRows is how many rows of buttons the platform takes.
	mostRows int
	// revision is set if the screen shows a record that others may be showing too.
	revision message.Revision
}

// newScreen returns an empty screen for a reader's language and platform.
func newScreen(reader message.Origin) *screen {
	return &screen{language: reader.Reads(), mostRows: max(reader.Can.ButtonRows, message.MaxButtonRows)}
}

// add appends a block of the lines that say something.
func (s *screen) add(style message.Style, lines ...say.Text) *screen {
	return s.addLong(style, "", say.Join("\n", lines...))
}

// addLong appends a block that goes as a file of that name if it is too long.
func (s *screen) addLong(style message.Style, fileName string, text say.Text) *screen {
	if !text.IsZero() {
		s.blocks = append(s.blocks, message.Block{Style: style, Text: s.language.Say(text), FileName: fileName})
	}
	return s
}

// row adds buttons, on as many rows as they need.
func (s *screen) row(buttons ...button) {
	var row []message.Button
	for _, b := range buttons {
		b.Label = s.language.Say(b.label)
		row = append(row, b.Button)
	}
	s.buttons = slices.AppendSeq(s.buttons, slices.Chunk(row, message.MaxButtonsPerRow))
}

// rows adds buttons, perRow in each row.
func (s *screen) rows(perRow int, buttons ...button) {
	for row := range slices.Chunk(buttons, perRow) {
		s.row(row...)
	}
}

func (s *screen) attach(kind message.FileType, name string, alt say.Text, data []byte) {
	s.files = append(s.files, message.File{Type: kind, Name: name, Alt: s.language.Say(alt), Data: data})
}

func (s *screen) reply(to message.Origin, action message.Action) message.Reply {
	rows := s.buttons
	if len(rows) > s.mostRows {
		rows = slices.Collect(slices.Chunk(slices.Concat(rows...), message.MaxButtonsPerRow))
	}
	return message.Reply{To: to, Action: action, Blocks: s.blocks, Files: s.files, Buttons: s.loosen(rows), Revision: s.revision}
}

// rowLetters is about how many letters of labels fit across a phone. A row's buttons
// are equally wide, and Telegram cuts off a label that does not fit its share.
const rowLetters = 40

// loosen breaks the most crowded rows in two, while there are rows to spare.
func (s *screen) loosen(rows [][]message.Button) [][]message.Button {
	for len(rows) < s.mostRows {
		worst, most := -1, rowLetters
		for i, row := range rows {
			for _, b := range row {
				if needed := len(row) * utf8.RuneCountInString(b.Label); len(row) > 1 && needed > most {
					worst, most = i, needed
				}
			}
		}
		if worst < 0 {
			break
		}
		row := rows[worst]
		rows = slices.Replace(slices.Clone(rows), worst, worst+1, row[:len(row)/2], row[len(row)/2:])
	}
	return rows
}
