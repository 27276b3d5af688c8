module github.com/tickwell/tickwell

go 1.26
