package dev.sepia.cli;

import java.util.ArrayList;
import java.util.List;

/** Puts what people type into the order that the parser needs. */
final class Arguments {
    /** As in {@code runs list}. */
    private static final int LONGEST_COMMAND = 2;

    private Arguments() {}

    /** {@code help COMMAND} becomes {@code COMMAND --help}, and the options of every client follow the command's name. */
    static String[] inOrder(String... typed) {
        var words = new ArrayList<>(List.of(typed));
        var moved = new ArrayList<String>();
        int at = 0;
        while (at < Math.min(words.size(), LONGEST_COMMAND)) {
            String word = words.get(at);
            if (at == 0 && word.equals("help")) {
                moved.add("--" + words.remove(at));
            } else if (word.matches("-w|--workspace")
                    && at + 1 < words.size()
                    && !words.get(at + 1).startsWith("-")) {
                words.remove(at);
                moved.add("--workspace=" + words.remove(at));
            } else if (word.matches("--json|--workspace=.*|-w.+")) {
                moved.add(words.remove(at));
            } else if (word.startsWith("-")) {
                break;
            } else {
                at++;
            }
        }
        words.addAll(at, moved);
        return words.toArray(String[]::new);
    }
}
