// Train draws the scenes that train.py and blocks.py learn from, and writes them as the
// networks will see them. docs/screenshots.md has the whole recipe.
//
//	go run ./internal/testkit/lesson/train -scenes 30000 FOLDER
package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"flag"
	"log"
	"os"
	"path/filepath"

	"github.com/unstuck/unstuck/internal/testkit/easel"
	"github.com/unstuck/unstuck/internal/testkit/lesson"
	"github.com/unstuck/unstuck/internal/vision"
)

func main() {
	first := flag.Uint64("first", 0, "the seed of the first scene")
	scenes := flag.Uint64("scenes", 1000, "how many scenes to draw")
	sliding := flag.Bool("blocks", false, "draw sliding blocks for blocks.py, instead of tubes")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("name the folder to write to")
	}
	names, examples := []string{"finder.views", "finder.labels", "inspector.views", "inspector.labels"}, tubeExamples
	if *sliding {
		names, examples = []string{"blocks.views", "blocks.labels"}, lotExamples
	}
	if err := write(flag.Arg(0), names, examples, *first, *scenes); err != nil {
		log.Fatal(err)
	}
}

// write fills the named files. For each scene, examples returns what goes into each.
func write(folder string, names []string, examples func(seed uint64) ([]any, error), first, scenes uint64) (err error) {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	files := make([]*bufio.Writer, len(names))
	for i, name := range names {
		file, createErr := os.Create(filepath.Join(folder, name))
		if createErr != nil {
			return createErr
		}
		files[i] = bufio.NewWriter(file)
		defer func() { err = errors.Join(err, files[i].Flush(), file.Close()) }()
	}
	for seed := first; seed < first+scenes; seed++ {
		parts, err := examples(seed)
		if err != nil {
			return err
		}
		for i, data := range parts {
			if err := binary.Write(files[i], binary.LittleEndian, data); err != nil {
				return err
			}
		}
	}
	return nil
}

func tubeExamples(seed uint64) ([]any, error) {
	scene, err := lesson.New(seed)
	if err != nil {
		return nil, err
	}
	r, pic := easel.NewDice(seed, 2), vision.NewPhoto(scene.Image).Shrink(1)
	window, boxes := finderExample(r, pic, scene)
	views, labels := inspectorExamples(r, pic, scene)
	return []any{window, boxes[:], views, labels}, nil
}
