// Command manual writes ada's man pages and shell completions into a folder, for a release.
// It is a program of its own so that ada doesn't carry a Markdown converter.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra/doc"

	"github.com/ada/ada/internal/app/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: manual FOLDER")
	}
	man, completions := filepath.Join(os.Args[1], "man"), filepath.Join(os.Args[1], "completions")
	root := cli.Commands()
	root.DisableAutoGenTag = true
	if err := errors.Join(
		os.MkdirAll(man, 0o755),
		os.MkdirAll(completions, 0o755),
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "ada", Manual: "ada manual"}, man),
		root.GenBashCompletionFileV2(filepath.Join(completions, "ada.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "ada.zsh")),
		root.GenFishCompletionFile(filepath.Join(completions, "ada.fish"), true),
	); err != nil {
		log.Fatal(err)
	}
}
