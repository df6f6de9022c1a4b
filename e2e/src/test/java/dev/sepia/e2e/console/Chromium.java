package dev.sepia.e2e.console;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.sepia.e2e.stack.Scratch;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The one browser that all stories share: the machine's own, driven by the toolchain's Node. Nothing is downloaded. */
final class Chromium {
    static final int PATIENCE_MILLIS = Integer.getInteger("sepia.patience", 60_000);

    private static final Supplier<Browser> SHARED = Suppliers.memoize(Chromium::launch);

    private Chromium() {}

    static boolean isSwitchedOff() {
        return "none".equals(System.getenv("SEPIA_CHROMIUM"));
    }

    static Browser shared() {
        assumeFalse(isSwitchedOff(), "SEPIA_CHROMIUM is none");
        return SHARED.get();
    }

    private static Browser launch() {
        Path program = Optional.ofNullable(System.getenv("SEPIA_CHROMIUM"))
                .map(Path::of)
                .or(() -> onPath("chromium", "chromium-browser", "google-chrome"))
                .orElseThrow(() -> new IllegalStateException("The console's tests need Chromium or Chrome."
                        + " Install one, or set SEPIA_CHROMIUM to the path of its program."));
        Playwright playwright = Scratch.closeAtExit(Playwright.create(new Playwright.CreateOptions()
                .setEnv(Map.of(
                        "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
                        "1",
                        "PLAYWRIGHT_NODEJS_PATH",
                        onPath("node").orElseThrow().toString()))));
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
        return playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(program)
                        .setArgs(List.of(
                                "--disable-gpu",
                                "--disable-quic",
                                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")));
    }

    private static Optional<Path> onPath(String... names) {
        return Stream.of(names)
                .flatMap(name -> Splitter.on(File.pathSeparator)
                        .splitToStream(System.getenv("PATH"))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
