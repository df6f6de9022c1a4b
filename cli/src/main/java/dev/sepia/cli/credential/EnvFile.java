package dev.sepia.cli.credential;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.cli.client.UserFiles;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads NAME=VALUE lines. Shells, Docker and dotenv libraries read some lines differently, and those are refused. */
final class EnvFile {
    private static final Pattern LINE = Pattern.compile(
            "(?:export\\s+)?([A-Za-z_]\\w*)\\s*=\\s*(?:'([^']*)'|\"([^\"\\\\$`]*)\"|([^\\s'\"\\\\$`#][^\\s'\"\\\\$`]*))");

    private EnvFile() {}

    static Map<String, String> read(Path file) throws IOException {
        Map<String, String> values = new LinkedHashMap<>();
        List<String> lines = UserFiles.text(file).lines().map(String::strip).toList();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            String place = file + ", line " + (index + 1);
            Matcher setting = LINE.matcher(line);
            if (!setting.matches()) {
                throw Exit.USAGE.because(
                        place + " is not NAME=VALUE. Put a value with spaces, quotes, $ or \\ in single"
                                + " quotes, and a comment on a line of its own.");
            }
            String value = requireNonNullElse(
                    setting.group(2), requireNonNullElse(setting.group(3), String.valueOf(setting.group(4))));
            if (values.put(setting.group(1), value) != null) {
                throw Exit.USAGE.because(place + " sets " + setting.group(1) + " again. Keep one of the two.");
            }
        }
        return values;
    }
}
