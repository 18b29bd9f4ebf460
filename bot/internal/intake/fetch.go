package intake

import (
	"bytes"
	"context"
	"errors"
	"io"
	"time"

	"github.com/unstuck/unstuck/bot/internal/backlog"
	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/bot/internal/guard"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/bot/internal/queue"
	"github.com/unstuck/unstuck/internal/pause"
	"github.com/unstuck/unstuck/internal/say"
)

const (
	// downloads is how many files are fetched at once. Each may hold 20 MB. One of
	// these places is kept for chats without a backlog.
	downloads = 4
	// uploaders is how many people's requests are in hand at once. It is far more than
	// downloads, so that those who wait to try again hold up nobody else.
	uploaders        = 64
	downloadTimeout  = time.Minute
	downloadPatience = 30 * time.Second
)

// fetchFiles moves requests from the fetch lane to the quick one. It runs here
// because workers have no tokens.
func (in *Inbox) fetchFiles(ctx context.Context) {
	b := in.backlog
	b.Fetch.Consume(ctx, queue.Consumer{Group: in.adapter.Name(), Sole: true, Runners: uploaders, Reserve: uploaders / 2, Party: backlog.Party,
		Handle: backlog.Decoded(in.log, func(job *queue.Job, r backlog.Request) error {
			in.metrics.Wait.WithLabelValues(b.Fetch.Name()).Observe(time.Since(job.Stored).Seconds())
			// After a crash, an earlier copy of this request may be in the quick lane.
			// Storing its file again could replace it mid-read, or leave it behind.
			// Such a copy either still has its file, or has been begun, since the file
			// is deleted only after that. So check in this order.
			if err := b.FindUpload(ctx, &r); err != nil {
				return err
			}
			if begun, err := b.Begun(ctx, r); begun || err != nil {
				return err
			}
			if upload := chat.WantsFile(r.Event); upload != nil && upload.Problem.IsZero() && !r.HasUpload {
				if err := in.fetch(ctx, &r, upload, job.Backlogged); err != nil {
					return err
				}
			}
			return b.Forward(ctx, b.Quick, r)
		})})
}

// fetch stores an upload, or sets its Problem.
func (in *Inbox) fetch(ctx context.Context, r *backlog.Request, upload *message.Upload, backlogged bool) error {
	var deadline time.Time
	for attempt := 0; ; attempt++ {
		leave, err := in.downloading.Enter(ctx, backlogged)
		if err != nil {
			return err
		}
		failure, err := in.tryFetch(ctx, r, upload)
		leave()
		if failure == nil {
			return err
		}
		in.metrics.PlatformErrors.WithLabelValues(in.adapter.Name(), "download").Inc()
		wait := pause.Backoff(attempt, 250*time.Millisecond, 8*time.Second)
		if told, ok := errors.AsType[*platform.RetryAfterError](failure); ok {
			wait = max(wait, told.Wait)
		}
		final := errors.Is(failure, platform.ErrRefused) || errors.Is(failure, platform.ErrGone) || errors.As(failure, new(*guard.PanicError))
		if attempt == 0 {
			// Counted from here, so that a time-out gets another try too.
			deadline = time.Now().Add(downloadPatience)
		}
		if final || time.Now().Add(wait).After(deadline) {
			in.log.Warn("cannot download a file", "event", r.ID(), "error", failure)
			upload.Problem = say.New("upload.not_downloaded")
			return nil
		}
		pause.For(ctx, wait)
	}
}

// tryFetch asks the platform once. failure is the platform's error.
func (in *Inbox) tryFetch(ctx context.Context, r *backlog.Request, upload *message.Upload) (failure, err error) {
	limit := message.UploadLimit(upload)
	data, failure := guard.Call(func() ([]byte, error) { return in.download(ctx, upload, limit+1) })
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case int64(len(data)) > limit:
		upload.Problem = message.TooLarge(upload)
		return nil, nil
	case failure != nil:
		return failure, nil
	}
	return nil, in.backlog.KeepUpload(ctx, r, data)
}

func (in *Inbox) download(ctx context.Context, upload *message.Upload, limit int64) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	body, err := in.adapter.Download(ctx, upload.Ref)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	// A buffer that has to grow holds the file twice.
	data := bytes.NewBuffer(make([]byte, 0, min(max(upload.Size, 0), limit)+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(body, limit))
	return data.Bytes(), err
}
