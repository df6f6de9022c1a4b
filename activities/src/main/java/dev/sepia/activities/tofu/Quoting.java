package dev.sepia.activities.tofu;

import java.util.stream.Collectors;

/** Makes any text a literal of the languages that Sepia generates files in. */
final class Quoting {
    private Quoting() {}

    static String hcl(String text) {
        return text.codePoints()
                .mapToObj(letter -> Character.isISOControl(letter) || "\"\\$%".indexOf(letter) >= 0
                        ? "\\u%04x".formatted(letter)
                        : Character.toString(letter))
                .collect(Collectors.joining("", "\"", "\""));
    }

    static String shell(Object text) {
        return "'" + text.toString().replace("'", "'\\''") + "'";
    }
}
