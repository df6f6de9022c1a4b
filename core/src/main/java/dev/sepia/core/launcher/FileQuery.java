package dev.sepia.core.launcher;

import dev.sepia.core.json.Fields;
import java.util.Locale;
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
    /** From the best to none. */
    enum Match {
        BOTH,
        MIME_TYPE,
        EXTENSION,
        NOT_ASKED,
        NONE
    }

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

    Match match(FileHandler handler) {
        String name = extension == null ? fileName : extension(extension);
        if (mimeType == null && name == null) {
            return Match.NOT_ASKED;
        }
        boolean byType = mimeType != null && handler.mimeTypes().contains(mimeType(mimeType));
        boolean byName = name != null && handler.extensions().stream().anyMatch(folded(name)::endsWith);
        if (byType) {
            return byName ? Match.BOTH : Match.MIME_TYPE;
        }
        return byName ? Match.EXTENSION : Match.NONE;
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
