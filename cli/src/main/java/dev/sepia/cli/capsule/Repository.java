package dev.sepia.cli.capsule;

import dev.sepia.cli.client.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

/** The repository and directory that an install and an inspection both name. */
final class Repository {
    @Parameters(paramLabel = "URL", description = "The repository. `sepia dev` also takes a local one's directory.")
    String url = "";

    @Option(names = "--path", paramLabel = "DIR", description = "The module's directory in the repository.")
    @Nullable
    String path;

    /** The URL as it was typed, or a local repository's real path. */
    String location() throws IOException {
        return isLocal() ? Path.of(url).toRealPath().toString() : url;
    }

    ObjectNode source(@Nullable String ref) throws IOException {
        ObjectNode source =
                Json.object().put("url", isLocal() ? Path.of(location()).toUri().toString() : url);
        if (ref != null) {
            source.put("ref", ref);
        }
        return path == null ? source : source.put("path", path);
    }

    private boolean isLocal() {
        return !url.isBlank() && Files.isDirectory(Path.of(url));
    }
}
