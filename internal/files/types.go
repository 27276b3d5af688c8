package files

// SiteTypes gives the content type of each kind of file in a site. It is fixed here
// because the system's own table varies, and a wrong type stops a script under nosniff.
var SiteTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".wasm": "application/wasm",
}
