package dev.sepia.activities.sandbox;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says to bubblewrap what a sandboxed command may see. Whatever is not listed here does not exist for it. */
final class Bubblewrap {
    private static final List<String> ISOLATION = List.of(
            "--unshare-all",
            "--unshare-user",
            "--cap-drop",
            "ALL",
            "--new-session",
            "--die-with-parent",
            // With the shell as process 1, bubblewrap returns only when every process of the sandbox is gone.
            "--as-pid-1",
            "--hostname",
            "sepia",
            "--proc",
            "/proc",
            "--dev",
            "/dev");

    /** Not all of /usr and /etc: applications, their settings and their keys are commonly installed there too. */
    private static final List<Path> SYSTEM = Stream.of(
                    "/usr/bin",
                    "/usr/sbin",
                    "/usr/lib",
                    "/usr/lib64",
                    "/usr/libexec",
                    "/usr/share",
                    "/usr/local/bin",
                    "/usr/local/lib",
                    "/bin",
                    "/sbin",
                    "/lib",
                    "/lib64",
                    "/etc/alternatives",
                    "/etc/ld.so.cache",
                    "/etc/passwd",
                    "/etc/group",
                    "/etc/ssl/certs",
                    "/etc/ssl/cert.pem",
                    "/etc/pki/tls/certs",
                    "/etc/pki/ca-trust",
                    "/etc/ca-certificates")
            .map(Path::of)
            .filter(Files::exists)
            .toList();

    private static final List<String> NAME_SERVICE = List.of("/etc/resolv.conf", "/etc/hosts", "/etc/nsswitch.conf");
    private static final String HOME = "/home/sepia";
    private static final String PROXY_FOLDER = "/run/proxy";
    private static final String RUN = "\"$@\"; exit";

    private final Path workerDirectory;
    private final Path proxySocket;
    private volatile @Nullable Tools tested;

    private record Tools(Path bwrap, Path socat) {}

    Bubblewrap(Path workerDirectory, Path proxySocket) {
        this.workerDirectory = workerDirectory;
        this.proxySocket = proxySocket;
    }

    static boolean shows(Path file) {
        return Stream.concat(
                        SYSTEM.stream(),
                        Stream.of("tofu", "socat")
                                .flatMap(name -> Programs.find(name).stream())
                                .map(Programs::installation))
                .anyMatch(file::startsWith);
    }

    /** Only success is remembered, so that the remedy needs no restart. */
    void selfTest() {
        if (tested != null) {
            return;
        }
        Tools tools = new Tools(program("bwrap"), program("socat"));
        List<String> line = new ArrayList<>(List.of(tools.bwrap().toString()));
        line.addAll(isolation(List.of(tools.socat())));
        line.addAll(List.of(tools.socat().toString(), "-V"));
        try {
            Process trial = new ProcessBuilder(line)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String complaint = new String(trial.getErrorStream().readAllBytes(), StandardCharsets.UTF_8).strip();
            if (trial.onExit().join().exitValue() != 0) {
                throw unavailable(complaint, "Allow unprivileged user namespaces for the worker or its container");
            }
        } catch (IOException e) {
            throw unavailable("bwrap cannot be started", "Reinstall bubblewrap").causedBy(e);
        }
        tested = tools;
    }

    List<String> commandLine(Command command) {
        Tools tools = requireNonNull(tested);

        String script = usesProxy(command) ? bridge() + RUN : RUN;
        List<String> line = new ArrayList<>(List.of(tools.bwrap().toString(), "--args", "3", "/bin/sh", "-c", script));
        line.addAll(List.of(tools.socat().toString(), command.program().toString()));
        line.addAll(command.arguments());
        return line;
    }

    /** socat opens the socket anew for each connection, so it finds the proxy of a restarted worker too. */
    private String bridge() {
        return """
            "$0" -t 30 TCP4-LISTEN:%d,bind=127.0.0.1,fork,backlog=128 UNIX-CONNECT:%s/%s 2>/dev/null &
            until { read -r _; read -r _ _ listening _; } </proc/net/sockstat; [ "$listening" != 0 ]
            do kill -0 $! || exit; done
            """.formatted(Sandbox.PROXY_PORT, PROXY_FOLDER, proxySocket.getFileName());
    }

    /** The options as bubblewrap reads them from a pipe, which keeps the environment out of the process list. */
    String options(RunDirectory run, Command command, Map<String, String> environment) {
        Path socat = requireNonNull(tested).socat();
        // The temporary folder comes first, because what follows may be mounted inside it.
        List<String> options = new ArrayList<>(List.of("--bind", run.temporary().toString(), "/tmp"));
        options.addAll(isolation(List.of(command.program(), socat)));
        mount(options, "--bind", run.work(), RunDirectory.WORK_INSIDE);
        mount(options, "--bind", run.home(), HOME);
        mount(options, "--ro-bind", run.given(), RunDirectory.GIVEN_INSIDE);
        command.readable().forEach(folder -> mount(options, "--ro-bind", folder, folder));
        if (usesProxy(command)) {
            mount(options, "--ro-bind", requireNonNull(proxySocket.getParent()), PROXY_FOLDER);
        }
        if (command.online() && command.profile() == RunnerProfile.SANDBOX_OPEN) {
            options.add("--share-net");
            NAME_SERVICE.forEach(file -> mount(options, "--ro-bind-try", file, file));
        }
        options.addAll(List.of("--chdir", run.seenFrom(command.profile(), command.folder()), "--clearenv"));
        String path =
                "%s:%s:/usr/local/bin:/usr/bin:/bin".formatted(command.program().getParent(), socat.getParent());
        Map<String, String> variables = new TreeMap<>(Map.of("HOME", HOME, "PATH", path, "LANG", "C.UTF-8"));
        variables.putAll(environment);
        variables.forEach((name, value) -> options.addAll(List.of("--setenv", name, value)));
        if (options.stream().anyMatch(option -> option.contains("\0"))) {
            throw new IllegalArgumentException("A NUL character would start an option of its own.");
        }
        return String.join("\0", options) + "\0";
    }

    private List<String> isolation(List<Path> programs) {
        Set<Path> visible = new LinkedHashSet<>(SYSTEM);
        programs.stream()
                .map(Programs::installation)
                .filter(installation -> SYSTEM.stream().noneMatch(installation::startsWith))
                .forEach(visible::add);
        List<String> options = new ArrayList<>(ISOLATION);
        for (Path path : visible) {
            if (workerDirectory.startsWith(path)) {
                throw unavailable(
                        "every sandbox can read " + path + ", which holds the worker's directory",
                        "Set sepia.worker.directory to another place");
            }
            mount(options, "--ro-bind", path, path);
        }
        return options;
    }

    private static void mount(List<String> options, String how, Object outside, Object inside) {
        options.addAll(List.of(how, outside.toString(), inside.toString()));
    }

    private static boolean usesProxy(Command command) {
        return command.online() && command.profile() == RunnerProfile.SANDBOX;
    }

    private static Path program(String name) {
        return Programs.find(name)
                .orElseThrow(
                        () -> unavailable(name + " is not on PATH", "Install bubblewrap and socat, which need Linux"));
    }

    private static SepiaException unavailable(String cause, String remedy) {
        return ErrorCode.FAILED_PRECONDITION.exception(
                "sandbox_unavailable",
                "This worker has no sandbox: %s. %s. Until then it runs only Capsules that an operator gave runner profile host."
                        .formatted(cause, remedy));
    }
}
