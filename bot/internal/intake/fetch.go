package intake

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/unstuck/unstuck/bot/internal/backlog"
	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/bot/internal/guard"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/queue"
)

const (
	// downloads at once, each of which may hold 20 MB.
	downloads        = 4
	downloadTimeout  = time.Minute
	downloadPatience = 30 * time.Second

	notDownloaded = "I couldn't download that file. Please send it again."
)

// fetchFiles moves requests from the fetch lane to the quick one. It runs here
// because workers have no tokens.
func (in *Inbox) fetchFiles(ctx context.Context) {
	b := in.backlog
	b.Fetch.Consume(ctx, queue.Consumer{Group: in.adapter.Name(), Lines: downloads, Hold: downloads * messagesPerPerson,
		Handle: backlog.Decoded(in.log, func(job *queue.Job, r backlog.Request) error {
			if err := job.Turn(ctx); err != nil {
				return err
			}
			in.metrics.Wait.WithLabelValues(b.Fetch.Name()).Observe(time.Since(job.Stored).Seconds())
			if begun, err := b.Begun(ctx, r); begun || err != nil {
				return err
			}
			if upload := chat.WantsFile(r.Event); upload != nil {
				if err := in.fetch(ctx, &r, upload); err != nil {
					return err
				}
			}
			return b.Forward(ctx, b.Quick, r)
		})})
}

// fetch stores an upload, or sets its Problem.
func (in *Inbox) fetch(ctx context.Context, r *backlog.Request, upload *chat.Upload) error {
	limit := chat.UploadLimit(upload)
	deadline := time.Now().Add(downloadPatience)
	for attempt := 0; ; attempt++ {
		data, err := guard.Call(func() ([]byte, error) { return in.download(ctx, upload.Ref, limit+1) })
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case int64(len(data)) > limit:
			upload.Problem = chat.TooLarge(upload)
			return nil
		case err == nil:
			return in.backlog.KeepUpload(ctx, r, data)
		}
		in.metrics.PlatformErrors.WithLabelValues(in.adapter.Name(), "download").Inc()
		wait := queue.Backoff(attempt, 250*time.Millisecond, 8*time.Second)
		if told, ok := errors.AsType[*platform.RetryAfterError](err); ok {
			wait = max(wait, told.Wait)
		}
		final := errors.Is(err, platform.ErrRefused) || errors.Is(err, platform.ErrGone) || errors.As(err, new(*guard.PanicError))
		if final || time.Now().Add(wait).After(deadline) {
			in.log.Warn("cannot download a file", "event", r.ID(), "error", err)
			upload.Problem = notDownloaded
			return nil
		}
		queue.Sleep(ctx, wait)
	}
}

func (in *Inbox) download(ctx context.Context, ref string, limit int64) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	body, err := in.adapter.Download(ctx, ref)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	return io.ReadAll(io.LimitReader(body, limit))
}
