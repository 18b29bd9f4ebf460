package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

const (
	// maxFrame is far more than the largest event that the bot's intents bring.
	maxFrame = 16 << 20
	// writeTimeout only has to cover filling the system's buffer.
	writeTimeout = 2 * time.Second
)

// A frame is a message from the gateway. Only an event has a Type and a Sequence.
type frame struct {
	Op       int             `json:"op"`
	Type     string          `json:"t"`
	Sequence int64           `json:"s"`
	Data     json.RawMessage `json:"d"`
}

// A socket is one connection to the gateway. Its methods are for one goroutine.
type socket struct {
	conn   *websocket.Conn
	frames chan frame
	// failed gets the error that follows the last frame.
	failed chan error
	closed chan struct{}
}

func openSocket(ctx context.Context, address string, timeout time.Duration) (*socket, error) {
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: timeout}
	conn, resp, err := dialer.DialContext(ctx, strings.TrimRight(address, "/")+"/?v="+discordgo.APIVersion+"&encoding=json", nil)
	if resp != nil {
		resp.Body.Close()
	}
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(maxFrame)
	s := &socket{conn: conn, frames: make(chan frame), failed: make(chan error, 1), closed: make(chan struct{})}
	go s.read()
	return s, nil
}

func (s *socket) read() {
	for {
		var f frame
		if err := s.conn.ReadJSON(&f); err != nil {
			s.failed <- err
			return
		}
		select {
		case s.frames <- f:
		case <-s.closed:
			return
		}
	}
}

func (s *socket) send(op int, data any) error {
	_ = s.conn.SetWriteDeadline(time.Now().Add(writeTimeout)) // It only records the time.
	return s.conn.WriteJSON(map[string]any{"op": op, "d": data})
}

func (s *socket) close(code int) {
	farewell := websocket.FormatCloseMessage(code, "")
	_ = s.conn.WriteControl(websocket.CloseMessage, farewell, time.Now().Add(writeTimeout)) // The gateway may be gone.
	close(s.closed)
	s.conn.Close()
}
