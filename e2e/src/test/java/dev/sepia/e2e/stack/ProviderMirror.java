package dev.sepia.e2e.stack;

import com.google.common.base.Suppliers;
import dev.sepia.activities.fixtures.Programs;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The toolchain's providers (local, random and tls), laid out as a mirror so that no story needs a registry. */
public final class ProviderMirror {
    private static final Supplier<Path> DIRECTORY = Suppliers.memoize(ProviderMirror::create);

    private ProviderMirror() {}

    public static Path directory() {
        return DIRECTORY.get();
    }

    private static Path create() {
        Path mirror = Scratch.folder("providers");
        Path plugins = Path.of(System.getenv("SEPIA_TOOLCHAIN"), "plugins", "registry.terraform.io");
        Programs.run(mirror, "cp", "-R", plugins.toString(), "registry.opentofu.org");
        return mirror;
    }
}
