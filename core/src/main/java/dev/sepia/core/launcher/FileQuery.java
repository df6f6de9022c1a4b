package dev.sepia.core.launcher;

import dev.sepia.core.json.Fields;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a file to open. With none of its first three parts, it asks for every handler.
 *
 * @param fileId how the app is to fetch the file
 */
public record FileQuery(
        @Nullable String mimeType,
        @Nullable String extension,
        @Nullable String fileName,
        @Nullable String fileId) {

    private static final Pattern ENDING = Pattern.compile("(?=(\\..{0,255})$)");

    public FileQuery {
        if (extension != null && fileName != null) {
            throw Fields.invalid("Only one of extension and fileName", "may be given");
        }
        // A browser reads a segment of dots as a step along the path, however it is encoded.
        if (fileId != null
                && (fileId.isEmpty()
                        || fileId.equals(".")
                        || fileId.equals("..")
                        || fileId.length() > Fields.MAXIMUM_TEXT)) {
            throw Fields.invalid("fileId", "must be 1 to 1024 characters, and neither . nor ..");
        }
    }

    List<String> mimeTypes() {
        return mimeType == null ? List.of() : List.of(mimeType(mimeType));
    }

    /** Each ending that starts at a dot: {@code .tar.gz} and {@code .gz}. */
    List<String> extensions() {
        String name = extension == null ? fileName : extension(extension);
        if (name == null) {
            return List.of();
        }
        return ENDING.matcher(folded(name))
                .results()
                .map(ending -> ending.group(1))
                .toList();
    }

    /** Whether all that is known of the file is a name without an ending. */
    boolean fitsNoHandler() {
        return mimeType == null
                && (extension != null || fileName != null)
                && extensions().isEmpty();
    }

    /** Without parameters such as the charset. */
    static String mimeType(String typed) {
        return folded(typed.split(";", 2)[0]);
    }

    static String extension(String typed) {
        String extension = folded(typed);
        return extension.startsWith(".") ? extension : "." + extension;
    }

    private static String folded(String typed) {
        return typed.strip().toLowerCase(Locale.ROOT);
    }
}
