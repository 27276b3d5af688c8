package load

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// joinClient keeps no idle connections, which would count towards the server's memory.
var joinClient = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

// post sends an empty JSON object and decodes the answer.
func post(ctx context.Context, url string, answer any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader("{}"))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := joinClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("POST %s: %s", url, response.Status)
	}
	return json.NewDecoder(response.Body).Decode(answer)
}
