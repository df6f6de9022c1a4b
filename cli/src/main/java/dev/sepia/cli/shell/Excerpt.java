package dev.sepia.cli.shell;

/** A cell that is cut to suit a table's last column. A script gets it whole. */
public record Excerpt(String whole) {
    private static final int WIDTH = 72;

    @Override
    public String toString() {
        String line = whole.strip().lines().findFirst().orElse("");
        return line.codePointCount(0, line.length()) <= WIDTH
                ? line
                : line.substring(0, line.offsetByCodePoints(0, WIDTH - 1)) + "…";
    }
}
