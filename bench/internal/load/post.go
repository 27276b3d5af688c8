package load

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

// joinClient keeps no idle connections, which would count towards the server's memory.
var joinClient = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

// Call posts a body as JSON, or with a nil body makes a GET. It decodes the answer as JSON, or copies it to one that
// is an io.Writer. The token may be empty.
func Call(ctx context.Context, client *http.Client, url, token string, body, answer any) error {
	method, text := http.MethodGet, new(bytes.Buffer)
	if body != nil {
		method = http.MethodPost
		if err := json.NewEncoder(text).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, url, text)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	switch content, err := io.ReadAll(response.Body); {
	case err != nil:
		return err
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("%s %s: %s: %s", method, url, response.Status, content)
	default:
		return decode(content, answer)
	}
}

func decode(content []byte, answer any) error {
	if writer, ok := answer.(io.Writer); ok {
		_, err := writer.Write(content)
		return err
	}
	return json.Unmarshal(content, answer)
}
