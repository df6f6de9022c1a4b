package dev.sepia.activities.tofu;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.activities.sandbox.WorkerDirectory;
import dev.sepia.core.error.ErrorCode;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where providers come from: the operator's mirrors, or else the registries, behind a cache for each scope. Runs only
 * read the cache. Sepia adds a package by one rename, after init has verified it and before any module code has run.
 */
final class ProviderSources {
    enum Use {
        CACHE_FIRST,
        CACHE_ONLY,
        NO_CACHE
    }

    /** Host, namespace, type, version and platform. */
    private static final int PACKAGE_DEPTH = 5;

    private static final Pattern SCOPE = Pattern.compile("[\\w-]+");

    private final WorkerDirectory worker;
    private final @Nullable Path mirror;
    private final @Nullable URI networkMirror;

    ProviderSources(WorkerDirectory worker, TofuSettings settings) {
        this.worker = worker;
        this.networkMirror = settings.networkMirror();
        try {
            this.mirror = settings.providerMirror() == null
                    ? null
                    : settings.providerMirror().toRealPath();
        } catch (IOException e) {
            throw ErrorCode.INVALID_ARGUMENT
                    .exception("sepia.tofu.provider-mirror: there is no folder " + settings.providerMirror())
                    .causedBy(e);
        }
    }

    /** What a command must be able to read, because installed providers are links into it. */
    List<Path> folders(String scope) {
        return List.of(mirror == null ? cache(scope) : mirror);
    }

    boolean hasCache(String scope) {
        return mirror == null && !UntrustedFiles.list(cache(scope)).isEmpty();
    }

    boolean hasCached(String scope, List<LockedProvider> providers) {
        return mirror == null
                && providers.stream()
                        .map(provider -> cache(scope).resolve(provider.source()).resolve(provider.version()))
                        .noneMatch(version -> UntrustedFiles.list(version).isEmpty());
    }

    /** The {@code provider_installation} block of OpenTofu's settings. */
    String configuration(String scope, Use use) {
        StringBuilder block = new StringBuilder("provider_installation {\n");
        if (mirror != null || use != Use.NO_CACHE) {
            block.append("  filesystem_mirror { path = %s }\n"
                    .formatted(Quoting.hcl(folders(scope).getFirst().toString())));
        }
        if (use != Use.CACHE_ONLY && networkMirror != null) {
            String url = networkMirror.toString().replaceFirst("/*$", "/");
            block.append("  network_mirror { url = %s }\n".formatted(Quoting.hcl(url)));
        } else if (use != Use.CACHE_ONLY && mirror == null) {
            block.append("  direct {}\n");
        }
        return block.append("}\n").toString();
    }

    /**
     * Lists what init has installed, and moves its downloads into the cache. The list comes from the folder and not from
     * the lock file, because the folder is what OpenTofu will run.
     */
    List<LockedProvider> share(String scope, Path installed) throws IOException {
        List<Path> level = List.of(installed);
        for (int depth = 0; depth < PACKAGE_DEPTH; depth++) {
            level = level.stream()
                    .flatMap(folder -> UntrustedFiles.list(folder).stream())
                    .filter(Files::isDirectory)
                    .toList();
        }
        List<LockedProvider> providers = new ArrayList<>();
        for (Path unpacked : level) {
            Path address = installed.relativize(unpacked);
            providers.add(new LockedProvider(
                    address.subpath(0, 3).toString(), address.getName(3).toString()));
            if (mirror == null && Files.isDirectory(unpacked, NOFOLLOW_LINKS)) {
                publish(unpacked, cache(scope).resolve(address));
            }
        }
        return providers;
    }

    private static void publish(Path unpacked, Path cached) throws IOException {
        for (Path file : UntrustedFiles.list(unpacked)) {
            try (FileChannel channel = FileChannel.open(file)) {
                channel.force(true);
            }
        }
        Files.createDirectories(Objects.requireNonNull(cached.getParent()));
        try {
            Files.move(unpacked, cached, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException _) {
            // Another Run was first. This one keeps its own copy.
            return;
        }
        Files.createSymbolicLink(unpacked, cached);
    }

    private Path cache(String scope) {
        if (!SCOPE.matcher(scope).matches()) {
            throw new IllegalArgumentException("Not a name for a cache scope: " + scope);
        }
        return worker.folder("providers/" + scope);
    }
}
