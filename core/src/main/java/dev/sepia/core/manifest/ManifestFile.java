package dev.sepia.core.manifest;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Json;
import dev.sepia.core.storage.Digests;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;

/**
 * A repository's manifest as it was found.
 *
 * @param manifest absent if the file does not pass the schema
 * @param problems all that is wrong with it, short of comparing it with its modules
 */
public record ManifestFile(
        @Nullable String digest, @Nullable Manifest manifest, List<Problem> problems) {
    private static final int MAXIMUM_KIBIBYTES = 128;
    private static final int PROBLEMS_IN_MESSAGE = 100;

    /** Nothing if the repository has no manifest. No code of the repository may have run in the folder. */
    public static Optional<ManifestFile> read(Path repository, Declarations declarations) throws IOException {
        Path file = repository.toRealPath().resolve(Manifest.FILE);
        if (!Files.exists(file, NOFOLLOW_LINKS)) {
            return Optional.empty();
        }
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS) || !file.toRealPath().equals(file)) {
            return Optional.of(unreadable("must be a regular file, and not reached through a link."));
        }
        if (Files.size(file) > MAXIMUM_KIBIBYTES * 1024) {
            return Optional.of(unreadable("is larger than " + MAXIMUM_KIBIBYTES + " KiB."));
        }
        try {
            return Optional.of(parse(Files.readString(file), Digests.of(file), declarations));
        } catch (CharacterCodingException _) {
            return Optional.of(unreadable("is not UTF-8 text. Save it as UTF-8."));
        }
    }

    /** The manifest, or an error that lists its problems. */
    public Manifest requireValid() {
        requireNone(problems);
        return requireNonNull(manifest);
    }

    static void requireNone(List<Problem> problems) {
        if (problems.isEmpty()) {
            return;
        }
        String lines = problems.stream()
                .limit(PROBLEMS_IN_MESSAGE)
                .map(problem -> "  " + problem + "\n")
                .collect(Collectors.joining());
        throw ErrorCode.INVALID_ARGUMENT.exception(
                "invalid_manifest",
                ("%s has %s:\n%sMend it with the help of `sepia validate`, or set ignoreManifest (--no-manifest)"
                                + " to install a plain module.")
                        .formatted(
                                Manifest.FILE,
                                problems.size() == 1 ? "a problem" : problems.size() + " problems",
                                lines));
    }

    private static ManifestFile parse(String text, String digest, Declarations declarations) {
        JsonNode document;
        try {
            document = Json.MAPPER.readTree(text.replaceFirst("^\uFEFF", ""));
        } catch (JacksonException mistake) {
            TokenStreamLocation at = mistake.getLocation();
            String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            return unreadable("is not valid JSON, or repeats a key" + place + ".");
        }
        if (!document.isObject()) {
            return unreadable("must be a JSON object.");
        }
        List<Problem> problems = ManifestSchema.check(document);
        if (!problems.isEmpty()) {
            return new ManifestFile(digest, null, problems);
        }
        Manifest manifest = Json.MAPPER.treeToValue(document, Manifest.class);
        return new ManifestFile(digest, manifest, new ManifestRules(manifest, declarations).check());
    }

    private static ManifestFile unreadable(String message) {
        return new ManifestFile(null, null, List.of(new Problem("$", message)));
    }
}
