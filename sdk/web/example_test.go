package web_test

import (
	"fmt"
	"io/fs"

	"github.com/tickwell/tickwell/sdk/web"
)

func Example() {
	for _, entry := range []string{web.Page, web.Style, web.Script} {
		info, err := fs.Stat(web.Source, entry)
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(info.Name())
	}
	// Output:
	// index.html
	// page.css
	// main.ts
}
