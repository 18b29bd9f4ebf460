package chat

import (
	"regexp"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
)

// shownCode finds the line that ends a solution.
var shownCode = regexp.MustCompile(`/show [a-z2-7]{12}\b`)

// showCode answers /show.
func showCode(x *exchange) error {
	text := x.ev.Content.Text
	if strings.TrimSpace(text) == "" {
		if text = shownCode.FindString(x.ev.Quoted.Text); text == "" {
			return askForCode(x)
		}
	}
	e, err := x.records.findEntry(codeIn(text))
	if err != nil {
		return err
	}
	if e == nil {
		return puzzle.Refuse(say.New("share.code_unknown"))
	}
	return showSolution(x, e.moved(x.replies.newSite()))
}

// shareButtons pass a solution on. The picture on s gets a key, by which answerQuery
// can offer it again.
func shareButtons(x *exchange, s *screen, e *entry, page int) (buttons []button) {
	can := x.ev.Origin.Can
	if can.Share {
		buttons = append(buttons, button{message.Button{Type: message.ShareInline, Data: e.shareCode()}, say.New("button.share")})
		if page == 0 && len(s.files) > 0 {
			s.files[0].Key = e.shareCode()
		}
	}
	if !can.Copy {
		return buttons
	}
	if moves := e.kit.Summary(e.Puzzle, e.Answer.Result()).Copy; moves != "" && len(moves) <= message.MaxCopy {
		return append(buttons, button{message.Button{Type: message.Copy, Data: moves}, say.New("button.copy_moves")})
	}
	return append(buttons, button{message.Button{Type: message.Copy, Data: "/show " + e.shareCode()}, say.New("button.copy_code")})
}

// answerQuery answers a query with the solution that has the typed code, for a
// chat that the bot need not be in. Its buttons lead to the bot's private chat.
func answerQuery(x *exchange) error {
	e, err := x.records.findEntry(codeIn(x.ev.Content.Text))
	if e == nil || err != nil || e.Answer == nil {
		return err
	}
	e.Site = site{Public: true}
	s, offer := x.replies.newScreen(), e.offer()
	tellSolution(s, e, 0, offer.Caveat, offer.Variant)
	s.row(x.replies.personal(e.Site, newButton(say.New("button.picture"), opSolution, e.Code)))
	s.row(followButtons(x, e)...)
	reply := s.reply(x.ev.Origin, message.Offer)
	reply.Picture, reply.Title = e.shareCode(), s.language.Say(titledVerdict(e))
	x.replies.add(reply)
	return nil
}

// deleteButtons has one button under a reply that a group sees, and else none.
func deleteButtons(e *entry) []button {
	if !e.Site.Public {
		return nil
	}
	return []button{newButton(say.New("button.delete"), opDelete, e.Code)}
}

func deleteReply(x *exchange, e *entry) error {
	if !x.replies.owns(e.Site) {
		return puzzle.Refuse(say.New("chat.not_yours_to_delete"))
	}
	x.replies.add(message.Reply{To: x.ev.Origin, Action: message.Delete, Slot: e.Site.Slot})
	return nil
}
