package app

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tickwell/tickwell/client/update"
	"github.com/tickwell/tickwell/content/release"
	"github.com/tickwell/tickwell/internal/files"
)

// site is the game's page. It has no files in a binary from a plain `go build`.
var site siteHandler

// SetSite gives the serve command the game's page: a folder of embedded files,
// and the settings in it as JSON. The code that `tickwell build` adds to a game
// calls it before main, so games need not.
func SetSite(embedded fs.FS, folder, settings string) {
	site = siteHandler{files: embedded, folder: folder}
	if err := json.Unmarshal([]byte(settings), &site.settings); err != nil {
		panic("app: the site's settings are not JSON: " + err.Error())
	}
}

// contentSecurityPolicy lets the page compile WebAssembly but not evaluate
// JavaScript. Sockets and HTTPS may go anywhere, since a ticket can name another
// node. Plain HTTP may go only to the origins of these URLs.
func contentSecurityPolicy(urls []string) string {
	reachable := []string{"'self'", "ws:", "wss:", "https:"}
	for _, address := range urls {
		if parsed, err := url.Parse(address); err == nil && parsed.Scheme == "http" && !strings.ContainsAny(parsed.Host, ";,") {
			reachable = append(reachable, "http://"+parsed.Host)
		}
	}
	return "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; frame-src 'self'; " +
		"connect-src " + strings.Join(reachable, " ") + "; base-uri 'none'; form-action 'none'"
}

// cachedForEver is for files that are named after their content.
const cachedForEver = "public, max-age=31536000, immutable"

// siteEncodings are the compressed forms that lie beside each file, best first.
var siteEncodings = []struct{ name, suffix string }{{"br", ".br"}, {"gzip", ".gz"}}

type siteHandler struct {
	files    fs.FS
	folder   string
	settings struct {
		Server string
		update.Source
	}
	policy string
}

// handler serves the page and its content. It is nil if there is no page.
func (s siteHandler) handler(content http.Handler, portraitOrigins []string) http.Handler {
	if s.files == nil {
		return nil
	}
	s.policy = contentSecurityPolicy(slices.Concat(s.settings.Mirrors, portraitOrigins, []string{s.settings.Server}))
	routes := http.NewServeMux()
	routes.Handle("/"+release.OwnMirror+"/", http.StripPrefix("/"+release.OwnMirror+"/", content))
	routes.Handle("/", s)
	return routes
}

func (s siteHandler) ServeHTTP(response http.ResponseWriter, request *http.Request) {
	header := response.Header()
	if request.Method != http.MethodGet && request.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(response, "the game's files can only be read", http.StatusMethodNotAllowed)
		return
	}
	name := path.Clean("/" + request.URL.Path)
	if name == "/" {
		name = "/index"
	}
	if path.Ext(name) == "" {
		name += ".html"
	}
	encoding, suffix := chooseEncoding(request.Header.Get("Accept-Encoding"))
	contentType, known := files.SiteTypes[path.Ext(name)]
	file, err := s.files.Open(path.Join(s.folder, name+suffix))
	if err == nil {
		defer func() { _ = file.Close() }()
	}
	content, seekable := file.(io.ReadSeeker)
	if err != nil || !known || !seekable {
		http.NotFound(response, request)
		return
	}

	header.Set("Content-Type", contentType)
	header.Set("Content-Security-Policy", s.policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Add("Vary", "Accept-Encoding")
	if encoding != "" {
		header.Set("Content-Encoding", encoding)
	}
	if strings.HasPrefix(name, "/static/") {
		header.Set("Cache-Control", cachedForEver)
	} else {
		header.Set("Cache-Control", "no-cache")
		header.Set("ETag", entityTag(content))
	}
	http.ServeContent(response, request, name, time.Time{}, content)
}

// entityTag may leave the content read to its end: ServeContent rewinds it.
func entityTag(content io.Reader) string {
	hash := sha256.New()
	_, _ = io.Copy(hash, content) // Embedded files cannot fail to read.
	return fmt.Sprintf(`"%x"`, hash.Sum(nil))
}

func chooseEncoding(accepted string) (name, suffix string) {
	for _, encoding := range siteEncodings {
		for offer := range strings.SplitSeq(accepted, ",") {
			offered, parameter, _ := strings.Cut(offer, ";")
			quality, err := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(parameter), "q="), 64)
			refused := err == nil && quality == 0
			if strings.EqualFold(strings.TrimSpace(offered), encoding.name) && !refused {
				return encoding.name, encoding.suffix
			}
		}
	}
	return "", ""
}
