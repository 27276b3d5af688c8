// Package docs holds the tests of the manual.
package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// pages returns each page's text by its path from this folder.
func pages(t *testing.T) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, pattern := range []string{"*.md", "../*.md", "../sdk/*/*.md", "../examples/*/*.md", "../games/*/*.md"} {
		names, err := filepath.Glob(pattern)
		must(t, err)
		for _, name := range names {
			text, err := os.ReadFile(name)
			must(t, err)
			texts[filepath.ToSlash(name)] = string(text)
		}
	}
	return texts
}

var (
	codeBlock    = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```")
	inlineCode   = regexp.MustCompile("`[^`\n]*`")
	link         = regexp.MustCompile(`\]\(([^)#\s]*)(?:#([^)]*))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchors = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// anchors names headings as GitHub does.
func anchors(text string) (names []string) {
	for _, found := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(text, ""), -1) {
		names = append(names, strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return names
}

func TestLinksLeadSomewhereAndEveryPageIsLinked(t *testing.T) {
	texts, linked := pages(t), map[string]bool{}
	for page, text := range texts {
		for _, found := range link.FindAllStringSubmatch(inlineCode.ReplaceAllString(codeBlock.ReplaceAllString(text, ""), ""), -1) {
			target, anchor := page, found[2]
			if strings.Contains(found[1], "://") {
				continue
			} else if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
				linked[filepath.Base(target)] = true
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, found[1])
			} else if there, _ := os.ReadFile(target); anchor != "" && !slices.Contains(anchors(string(there)), anchor) {
				t.Errorf("%s links to %s#%s, which is no heading there", page, found[1], anchor)
			}
		}
	}
	for page := range texts {
		if !strings.Contains(page, "/") && !linked[page] {
			t.Errorf("no page links to %s", page)
		}
	}
}
