package dev.sepia.core.credential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.storage.StoredAsJson;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of one connection. Line ends are LF, and a value has no byte order mark or space around it. No error repeats
 * a value, or a name that is not well formed, because a secret may have been pasted there.
 *
 * @param notSecret names of values and files that logs and Outputs may show, such as a region
 */
public record Material(Map<String, String> values, List<File> files, Set<String> notSecret) {
    private static final int MAXIMUM_BYTES = 64 * 1024;
    private static final int MAXIMUM_ENTRIES = 100;
    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_]\\w{0,127}");
    private static final Pattern RESERVED = Pattern.compile("TF_(?!VAR_.).*|TOFU_.*|HOME|PATH|(?i:(HTTPS?|NO)_PROXY)");
    private static final Pattern FILE_NAME = Pattern.compile("(?!\\.\\.?$)[\\w.-]{1,128}");

    /** A text file that a Run can read. The variable {@code envName} is set to where it lies. */
    public record File(
            String path, String content, @Nullable String envName) {
        public File {
            if (!FILE_NAME.matcher(path).matches()) {
                throw invalid(
                        "A file's path must be a name of letters, digits, dots, dashes and underscores, without a folder.");
            }
            content = text("The file " + path, content);
            if (envName != null) {
                envName = variable(envName);
            }
        }

        @Override
        public String toString() {
            return "File[" + path + "]";
        }
    }

    /** All that may be shown of it: names. */
    public record Contents(List<String> envNames, List<String> fileNames, List<String> notSecret)
            implements StoredAsJson {}

    public Material {
        var cleaned = new TreeMap<String, String>();
        values.forEach((typed, value) -> {
            String name = variable(typed);
            if (cleaned.put(name, text("The value of " + name, value).strip()) != null) {
                throw invalid(name + " is given twice.");
            }
        });
        values = cleaned;
        long bytes = Stream.concat(values.values().stream(), files.stream().map(File::content))
                .mapToLong(text -> text.getBytes(UTF_8).length)
                .sum();
        if (bytes > MAXIMUM_BYTES || values.size() + files.size() > MAXIMUM_ENTRIES) {
            throw ErrorCode.RESOURCE_EXHAUSTED.exception(
                    "credential_too_large", "A credential holds at most 100 values and files, of 64 KiB in all.");
        }
    }

    /** The text to mask: each secret whole, and the parts of it that could appear alone. */
    public Set<String> secrets() {
        return texts(false).flatMap(SecretParts::of).collect(Collectors.toSet());
    }

    Set<String> publicTexts() {
        return texts(true).collect(Collectors.toSet());
    }

    Contents contents() {
        return new Contents(
                Stream.concat(values.keySet().stream(), fileVariables().stream())
                        .sorted()
                        .toList(),
                files.stream().map(File::path).sorted().toList(),
                notSecret.stream().sorted().toList());
    }

    List<String> fileVariables() {
        return files.stream().flatMap(file -> Stream.ofNullable(file.envName())).toList();
    }

    String value(String name) {
        String value = values.get(name);
        if (value == null) {
            throw invalid("values." + name + " is required.");
        }
        return value;
    }

    void requireOnly(String... names) {
        if (!Set.of(names).containsAll(values.keySet()) || !files.isEmpty() || !notSecret.isEmpty()) {
            throw invalid("This kind of credential takes only these values: " + String.join(", ", names) + ".");
        }
    }

    void requireUsableAsEnvironment() {
        Contents names = contents();
        if (values.isEmpty() && files.isEmpty()) {
            throw invalid("Give at least one value or file.");
        }
        for (List<String> list : List.of(names.envNames(), names.fileNames())) {
            for (String name : list) {
                if (list.indexOf(name) != list.lastIndexOf(name)) {
                    throw invalid(name + " is given twice.");
                }
            }
        }
        for (String name : names.envNames()) {
            if (RESERVED.matcher(name).matches()) {
                throw invalid("A credential cannot set " + name + ", which would change how OpenTofu itself runs."
                        + (name.startsWith("TF_TOKEN_") ? " Store it as a credential of the kind registry." : ""));
            }
        }
        if (!notSecret.stream()
                .allMatch(name -> name != null
                        && (names.envNames().contains(name) || names.fileNames().contains(name)))) {
            throw invalid("notSecret may list only the names of this credential's values and files.");
        }
    }

    @Override
    public String toString() {
        return "Material" + contents();
    }

    static SepiaException invalid(String message) {
        return ErrorCode.INVALID_ARGUMENT.exception("invalid_credential", message);
    }

    private Stream<String> texts(boolean shown) {
        return Stream.concat(
                values.entrySet().stream()
                        .filter(value -> notSecret.contains(value.getKey()) == shown)
                        .map(Map.Entry::getValue),
                files.stream()
                        .filter(file -> (notSecret.contains(file.path())
                                        || (file.envName() != null && notSecret.contains(file.envName())))
                                == shown)
                        .map(File::content));
    }

    private static String variable(String typed) {
        String name = typed.replace("\uFEFF", "").strip();
        if (!VARIABLE.matcher(name).matches()) {
            throw invalid("A variable's name must be letters, digits and underscores, and not start with a digit.");
        }
        return name;
    }

    private static String text(String subject, @Nullable String given) {
        String text = requireNonNullElse(given, "").replaceFirst("^\uFEFF", "").replace("\r\n", "\n");
        if (text.isBlank() || text.contains("\0")) {
            throw invalid(subject + " must be text, and not empty.");
        }
        return text;
    }
}
