package main

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tickwell/tickwell/content/tdr"
)

func tdrCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "tdr",
		Short: "Convert TDR protocols and messages to and from JSON",
		// With these two, a mistyped subcommand is an error and not a help page.
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(
		tdrSchemaCommand(),
		tdrMessageCommand("decode", "Turn a binary message on standard input into JSON", decodeTDR),
		tdrMessageCommand("encode", "Turn JSON on standard input into a binary message", encodeTDR),
	)
	return command
}

func oneTDRSchema(command *cobra.Command, arguments []string) error {
	if len(arguments) != 1 {
		return fmt.Errorf("name one schema file: %s", command.UseLine())
	}
	return nil
}

func tdrSchemaCommand() *cobra.Command {
	var asTypeScript bool
	command := &cobra.Command{
		Use:     "schema FILE.xml",
		Short:   "Print a protocol as JSON, or as TypeScript types",
		Example: `  tickwell tdr schema lobby.xml --typescript > lobby.ts`,
		Args:    oneTDRSchema,
		RunE: func(command *cobra.Command, arguments []string) error {
			schema, err := tdr.Load(arguments[0])
			if err != nil {
				return err
			}
			var output []byte
			if asTypeScript {
				output = schema.TypeScript()
			} else if output, err = schema.JSON(); err != nil {
				return err
			}
			_, err = command.OutOrStdout().Write(output)
			return err
		},
	}
	command.Flags().BoolVar(&asTypeScript, "typescript", false, "print TypeScript types for the messages' JSON")
	return command
}

// tdrConversion is one direction between JSON and binary, which may be spelled in hex.
type tdrConversion func(codec *tdr.Codec, input io.Reader, asHex bool) ([]byte, error)

func tdrMessageCommand(name, summary string, convert tdrConversion) *cobra.Command {
	var (
		typeName string
		options  tdr.Options
		asHex    bool
	)
	command := &cobra.Command{
		Use:     name + " FILE.xml --type NAME < INPUT",
		Short:   summary,
		Example: "  tickwell tdr " + name + " lobby.xml --type Login --hex < message",
		Args:    oneTDRSchema,
		RunE: func(command *cobra.Command, arguments []string) error {
			if typeName == "" {
				return errors.New("name the message's struct with --type NAME")
			}
			schema, err := tdr.Load(arguments[0])
			if err != nil {
				return err
			}
			codec, err := schema.Codec(typeName, options)
			if err != nil {
				return err
			}
			output, err := convert(codec, command.InOrStdin(), asHex)
			if err != nil {
				return fmt.Errorf("standard input: %w", err)
			}
			_, err = command.OutOrStdout().Write(output)
			return err
		},
	}
	flags := command.Flags()
	flags.StringVar(&typeName, "type", "", "the message's struct")
	flags.IntVar(&options.Version, "version", 0, "the protocol version (default: the message's own, or else the newest)")
	flags.StringVar(&options.Charset, "charset", "utf-8", "the encoding of strings in the binary message, such as gbk")
	flags.BoolVar(&asHex, "hex", false, "the binary message is spelled in hex digits")
	return command
}

func decodeTDR(codec *tdr.Codec, input io.Reader, asHex bool) ([]byte, error) {
	read := readTDRBinary
	if asHex {
		read = readTDRHex
	}
	message, err := read(input)
	if err != nil {
		return nil, err
	}
	document, err := codec.Decode(message)
	return append(document, '\n'), err
}

func encodeTDR(codec *tdr.Codec, input io.Reader, asHex bool) ([]byte, error) {
	document, err := readTDRText(input)
	if err != nil {
		return nil, err
	}
	message, err := codec.Encode(document)
	if asHex {
		message = append(hex.AppendEncode(nil, message), '\n')
	}
	return message, err
}

// readTDRBinary stops one byte past the limit, so that the codec refuses the rest.
func readTDRBinary(input io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(input, tdr.MaxMessageBytes+1))
}

func readTDRText(input io.Reader) ([]byte, error) {
	decoded := transform.NewReader(input, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, tdr.MaxJSONBytes+1))
	if len(text) > tdr.MaxJSONBytes {
		return nil, fmt.Errorf("the text is past the limit of %d bytes", tdr.MaxJSONBytes)
	}
	return text, err
}

func readTDRHex(input io.Reader) ([]byte, error) {
	text, err := readTDRText(input)
	if err != nil {
		return nil, err
	}
	var digits []byte
	for group := range bytes.FieldsSeq(text) {
		digits = append(digits, group...)
	}
	message, err := hex.AppendDecode(nil, digits)
	if err != nil {
		return nil, fmt.Errorf("byte %d: --hex needs two hex digits for each byte: %w", len(message), err)
	}
	return message, nil
}
