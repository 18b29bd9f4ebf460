// Train draws the scenes that train.py learns from, and writes them as the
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
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("name the folder to write to")
	}
	if err := write(flag.Arg(0), *first, *scenes); err != nil {
		log.Fatal(err)
	}
}

func write(folder string, first, scenes uint64) (err error) {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	var files [4]*bufio.Writer
	for i, name := range []string{"finder.views", "finder.labels", "inspector.views", "inspector.labels"} {
		file, createErr := os.Create(filepath.Join(folder, name))
		if createErr != nil {
			return createErr
		}
		files[i] = bufio.NewWriter(file)
		defer func() { err = errors.Join(err, files[i].Flush(), file.Close()) }()
	}
	for seed := first; seed < first+scenes; seed++ {
		scene, err := lesson.New(seed)
		if err != nil {
			return err
		}
		r, pic := easel.NewDice(seed, 2), vision.NewPhoto(scene.Image).Shrink(1)
		window, boxes := finderExample(r, pic, scene)
		views, labels := inspectorExamples(r, pic, scene)
		for i, data := range []any{window, boxes[:], views, labels} {
			if err := binary.Write(files[i], binary.LittleEndian, data); err != nil {
				return err
			}
		}
	}
	return nil
}
