package dev.sepia.activities.tofu;

import dev.sepia.core.json.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;

/**
 * Lists the two outer levels of a configuration file, skipping comments, strings and heredocs. It evaluates nothing and
 * reports no errors: OpenTofu does both.
 */
final class BlockScanner {
    /** @param kind such as {@code resource}, or {@code terraform.backend} for what is directly inside a block */
    record Block(String kind, String label, int line) {}

    private static final Set<String> LABELLED = Set.of("resource", "data", "variable");
    private static final Pattern TOKEN = Pattern.compile(
            "(?<comment>(?:#|//)[^\\n]*+|/\\*.*?(?:\\*/|\\z))|<<-?(?<heredoc>[\\w-]++)\\r?\\n|(?<word>[\\w-]++)|[{}\"=\\n]",
            Pattern.DOTALL | Pattern.UNICODE_CHARACTER_CLASS);
    private static final Pattern STRING_TOKEN = Pattern.compile("\\\\.|\\$\\$\\{|%%\\{|[$%]\\{|[\"\\n]");

    private final String text;
    private final Consumer<Block> found;
    private final Matcher token;
    private final Matcher stringToken;

    /** The open braces and quotes, innermost first. */
    private final Deque<Character> open = new ArrayDeque<>();

    private final List<String> words = new ArrayList<>();
    private String outerKind = "";
    private int position;
    private int line = 1;
    private int lineCountedTo;

    private BlockScanner(String text, Consumer<Block> found) {
        this.text = text;
        this.found = found;
        this.token = TOKEN.matcher(text);
        this.stringToken = STRING_TOKEN.matcher(text);
    }

    static void scanHcl(String text, Consumer<Block> found) {
        BlockScanner scanner = new BlockScanner(text, found);
        boolean more = true;
        while (more) {
            more = Objects.equals(scanner.open.peek(), '"') ? scanner.nextInString() : scanner.nextInCode();
        }
    }

    static void scanJson(String text, Consumer<Block> found) {
        try (JsonParser parser = Json.MAPPER
                .reader()
                .without(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .createParser(text)) {
            int depth = 0;
            String outer = "";
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                switch (token) {
                    case START_OBJECT -> depth++;
                    case END_OBJECT -> depth--;
                    case PROPERTY_NAME -> {
                        String name = parser.currentName();
                        int line = parser.currentTokenLocation().getLineNr();
                        outer = depth == 1 ? name : outer;
                        int blockDepth = LABELLED.contains(outer) ? 2 : 1;
                        if (depth == blockDepth) {
                            found.accept(new Block(outer, name, line));
                        } else if (depth == blockDepth + 1) {
                            found.accept(new Block(outer + "." + name, "", line));
                        }
                    }
                    default -> {}
                }
            }
        } catch (JacksonException _) {
            // OpenTofu reports it, with the line.
        }
    }

    private boolean nextInCode() {
        if (!token.find(position)) {
            return false;
        }
        position = token.end();
        if (token.group("heredoc") != null) {
            skipHeredoc(token.group("heredoc"));
        } else if (token.group("word") != null) {
            addWord(token.group());
        } else if (token.group("comment") == null) {
            punctuation(text.charAt(token.start()));
        }
        return true;
    }

    private void punctuation(char mark) {
        switch (mark) {
            case '"' -> open.push(mark);
            case '{' -> {
                endHeader();
                open.push(mark);
            }
            case '=' -> endHeader();
            case '}' -> {
                open.poll();
                words.clear();
            }
            default -> words.clear();
        }
    }

    private boolean nextInString() {
        if (!stringToken.find(position)) {
            return false;
        }
        switch (stringToken.group()) {
            case "\"", "\n" -> {
                open.pop();
                addWord(text.substring(position, stringToken.start()));
            }
            case "${", "%{" -> open.push('{');
            default -> {}
        }
        position = stringToken.end();
        return true;
    }

    private void skipHeredoc(String marker) {
        while (position < text.length()) {
            int newline = text.indexOf('\n', position);
            int end = newline < 0 ? text.length() : newline;
            if (text.substring(position, end).strip().equals(marker)) {
                position = end;
                return;
            }
            position = Math.min(end + 1, text.length());
        }
    }

    private void addWord(String word) {
        if (open.size() <= 1 && words.size() < 2) {
            words.add(word);
        }
    }

    private void endHeader() {
        if (open.size() <= 1 && !words.isEmpty()) {
            for (; lineCountedTo < position; lineCountedTo++) {
                line += text.charAt(lineCountedTo) == '\n' ? 1 : 0;
            }
            outerKind = open.isEmpty() ? words.getFirst() : outerKind;
            found.accept(
                    new Block(open.isEmpty() ? outerKind : outerKind + "." + words.getFirst(), words.getLast(), line));
        }
        words.clear();
    }
}
