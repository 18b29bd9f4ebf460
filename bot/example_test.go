package bot_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/unstuck/unstuck/bot"
	"github.com/unstuck/unstuck/config"
)

func ExampleRun() {
	dir, err := os.MkdirTemp("", "unstuck")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	cfg := config.Default()
	cfg.DataDir, cfg.Listen = dir, "127.0.0.1:0"

	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	err = bot.Run(ctx, cfg, bot.Options{
		Logger: slog.New(slog.DiscardHandler),
		Started: func(_ string, page bool) {
			fmt.Println("serving the chat page:", page)
			stop()
		},
	})
	fmt.Println("stopped with", err)
	// Output:
	// serving the chat page: true
	// stopped with <nil>
}
