package dev.sepia.cli.shell;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes lines made of strings and {@link Style.Span}s. Control characters in them are shown, never obeyed. */
public final class Printer {
    private static final String CONTROLS = "\\x00-\\x08\\x0a-\\x1f\\x7f-\\x9f";
    private static final String DIRECTION_AND_LINE_MARKS = "\\u061c\\u200e\\u200f\\u2028-\\u202e\\u2066-\\u2069";
    private static final Pattern UNSAFE = Pattern.compile("[" + CONTROLS + DIRECTION_AND_LINE_MARKS + "]");

    private final PrintStream stream;
    private final boolean colour;

    Printer(PrintStream stream, boolean colour) {
        this.stream = stream;
        this.colour = colour;
    }

    /** Exactly one line, whatever the parts hold. */
    public void line(Object... parts) {
        stream.print(render(parts) + "\n");
    }

    /** Text of several lines. The later ones are indented to where the first began, so none can pose as Sepia's own. */
    public void paragraph(Object lead, String text) {
        Object margin = lead;
        for (String line : text.isEmpty() ? List.of("") : text.lines().toList()) {
            line(margin, line);
            margin = " ".repeat(lead.toString().length());
        }
    }

    /** Aligned columns. Like {@link #line}, a cell is a string or a span. */
    public void table(List<? extends List<?>> rows) {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.getFirst().size()];
        for (List<?> row : rows) {
            Arrays.setAll(widths, column -> Math.max(widths[column], width(row.get(column))));
        }
        for (List<?> row : rows) {
            var line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                line.append(render(row.get(column))).repeat(' ', widths[column] - width(row.get(column)) + 2);
            }
            stream.print(line.toString().stripTrailing() + "\n");
        }
    }

    /** One row for a script, whose only tabs are those between its cells. */
    public void tabbed(List<?> cells) {
        line(cells.stream()
                .map(cell -> cell instanceof Excerpt excerpt ? excerpt.whole() : cell.toString())
                .map(cell -> cell.replace("\t", "\\u0009"))
                .collect(Collectors.joining("\t")));
    }

    /** For a file's bytes, which must not change on their way through a pipe. */
    public OutputStream raw() {
        return stream;
    }

    void prompt(String question) {
        stream.print(render(Style.BOLD.on(question), " "));
        stream.flush();
    }

    private String render(Object... parts) {
        var text = new StringBuilder();
        for (Object part : parts) {
            String safe = neutralise(part.toString());
            text.append(colour && part instanceof Style.Span span ? span.style().paint(safe) : safe);
        }
        return text.toString();
    }

    private static int width(Object cell) {
        String safe = neutralise(cell.toString());
        return safe.codePointCount(0, safe.length());
    }

    /** Uses JSON's escape, so that a line of JSON keeps its meaning. */
    private static String neutralise(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(match ->
                        "\\\\u" + HexFormat.of().toHexDigits(match.group().charAt(0)));
    }
}
