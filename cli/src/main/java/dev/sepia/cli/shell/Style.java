package dev.sepia.cli.shell;

/** The few ways in which text is set apart. Each only repeats what the words or signs say already. */
public enum Style {
    BOLD(1),
    DIM(2),
    RED(31),
    GREEN(32),
    YELLOW(33),
    CYAN(36);

    private final int code;

    Style(int code) {
        this.code = code;
    }

    public Span on(String text) {
        return new Span(this, text);
    }

    String paint(String text) {
        return "\033[" + code + "m" + text + "\033[0m";
    }

    public record Span(Style style, String text) {
        @Override
        public String toString() {
            return text;
        }
    }
}
