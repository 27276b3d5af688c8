package quant

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/tickwell/tickwell/content/internal/picture"
	"github.com/tickwell/tickwell/internal/files"
)

// ErrOverwrite is returned when a Batch would replace an input without Overwrite.
var ErrOverwrite = errors.New("the result would replace its input")

// Batch shrinks many files in parallel.
type Batch struct {
	Options
	// Inputs are PNG files, and folders to search for them.
	Inputs []string
	// Output is the folder to write to; a file keeps its path below its input
	// folder. When it is empty, each result replaces its input.
	Output string
	// Overwrite allows a result to replace its input.
	Overwrite bool
	// Done, if set, is called for each file that succeeds, one call at a time.
	Done func(path string, bytesBefore int, result Result)
}

// Run writes nothing if the inputs and outputs clash. A file that fails does not
// stop the others, and the error names every one that did.
func (b Batch) Run(ctx context.Context) error {
	if err := b.Validate(); err != nil {
		return err
	}
	jobs, err := b.plan()
	if err != nil {
		return err
	}
	// However many cores there are, the images in memory add up to one of the largest size.
	pixelBudget := semaphore.NewWeighted(picture.MaxPixels)
	failures := make([]error, len(jobs))
	var reporting sync.Mutex
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for index, next := range jobs {
		workers.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			bytesBefore, result, err := next.run(b.Options, pixelBudget)
			if err != nil {
				failures[index] = fmt.Errorf("%s: %w", next.source, err)
			} else if b.Done != nil {
				reporting.Lock()
				defer reporting.Unlock()
				b.Done(next.source, bytesBefore, result)
			}
			return nil
		})
	}
	stopped := workers.Wait()
	return errors.Join(append(failures, stopped)...)
}

func (j job) run(options Options, pixelBudget *semaphore.Weighted) (bytesBefore int, result Result, err error) {
	data, err := files.Read(j.source, picture.MaxFileMiB)
	if err != nil {
		return 0, Result{}, err
	}
	header, err := picture.Measure(data)
	if err != nil {
		return 0, Result{}, err
	}
	area := int64(header.Width * header.Height)
	if err := pixelBudget.Acquire(context.Background(), area); err != nil {
		return 0, Result{}, err
	}
	defer pixelBudget.Release(area)
	if result, err = Shrink(data, options); err != nil {
		return 0, Result{}, err
	}
	if j.inPlace && bytes.Equal(result.PNG, data) {
		return len(data), result, nil
	}
	return len(data), result, files.WriteWhole(j.target, result.PNG)
}
