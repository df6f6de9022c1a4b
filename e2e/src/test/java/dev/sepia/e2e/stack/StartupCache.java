package dev.sepia.e2e.stack;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.springframework.util.FileSystemUtils;

/**
 * The whole suite starts Sepia some fifty times. So a demo runs beside the first stories and leaves an AOT cache, from
 * which the later processes start.
 */
final class StartupCache {
    /** Only a clean run of every test names a folder. A cache must not outlive its jars, and a few stories do not repay it. */
    private static final String FOLDER = System.getProperty("sepia.startupCache");

    private StartupCache() {}

    /** The JVM's options for the cache, which are none until it is whole. */
    static List<String> options() {
        if (FOLDER == null) {
            return List.of();
        }
        var cache = new File(FOLDER, "sepia.aot");
        if (new File(FOLDER).mkdir()) {
            train(cache);
        }
        return cache.exists() ? List.of("-XX:AOTCache=" + cache) : List.of();
    }

    private static void train(File cache) {
        var draft = new File(FOLDER, "draft.aot");
        Path checkout = Scratch.folder("checkout");
        try {
            FileSystemUtils.copyRecursively(Path.of("../examples"), checkout.resolve("examples"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        var demo = SepiaProcess.start(
                List.of("-XX:AOTCacheOutput=" + draft, "-Dsepia.checkout=" + checkout), Map.of(), "demo");
        var _ = demo.exit().thenApply(status -> status == 0 && draft.renameTo(cache));
    }
}
