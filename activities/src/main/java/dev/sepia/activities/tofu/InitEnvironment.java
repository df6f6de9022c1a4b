package dev.sepia.activities.tofu;

import static dev.sepia.activities.tofu.Quoting.shell;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.activities.sandbox.Sandbox;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.json.Json;
import dev.sepia.core.source.GitCredential.Https;
import dev.sepia.core.source.GitCredential.Ssh;
import dev.sepia.core.source.GitUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The settings and credential helpers of one {@code tofu init}. All of them are gone once it is closed. */
final class InitEnvironment implements AutoCloseable {
    private final TofuCommands commands;
    private final String providerInstallation;
    private final InitCredentials credentials;
    private final Path home;
    private final SecretHandover secrets;

    InitEnvironment(TofuCommands commands, String providerInstallation) {
        this.commands = commands;
        this.providerInstallation = providerInstallation;
        this.credentials = commands.access().initCredentials();
        this.home = commands.run().given().resolve("init");
        this.secrets = new SecretHandover(commands.access().profile(), home);
    }

    /** Writes the files, and returns the environment. */
    Map<String, String> prepare() throws IOException {
        Map<String, String> environment = new HashMap<>(Map.of(
                "HOME",
                commands.path(home),
                "TF_CLI_CONFIG_FILE",
                commands.path(settings()),
                "GIT_TERMINAL_PROMPT",
                "0",
                "GIT_CONFIG_NOSYSTEM",
                "1",
                "GIT_SSH_VARIANT",
                "ssh",
                "GIT_SSH_COMMAND",
                shell(commands.path(script("ssh", sshScript())))));
        int count = 0;
        for (Https credential : credentials.git(Https.class)) {
            String answer = secrets.commandPrinting(
                    "username=%s\npassword=%s\n".formatted(credential.username(), credential.token()));
            String prefix = withoutSuffix(credential.urlPrefix());
            // Git matches whole path segments. On a bare host, ".git" would name another host.
            boolean hasPath = !credential.urlPrefix().segments().isEmpty();
            for (String url : hasPath ? List.of(prefix, prefix + ".git") : List.of(prefix)) {
                environment.put("GIT_CONFIG_KEY_" + count, "credential." + url + ".helper");
                environment.put("GIT_CONFIG_VALUE_" + count++, "!f() { [ \"$1\" != get ] || " + answer + "; }; f");
            }
        }
        environment.put("GIT_CONFIG_COUNT", Integer.toString(count));
        return environment;
    }

    /** What init must be able to read, once {@link #prepare()} has run. */
    List<Path> folders() {
        return secrets.folders();
    }

    @Override
    public void close() throws IOException {
        secrets.close();
        UntrustedFiles.delete(home);
    }

    private Path settings() throws IOException {
        String settings = providerInstallation;
        if (!credentials.registryTokens().isEmpty()) {
            StringBuilder cases = new StringBuilder();
            for (var token : credentials.registryTokens().entrySet()) {
                String answer = Json.MAPPER.writeValueAsString(
                        Map.of("token", token.getValue().strip()));
                cases.append("  %s) %s;;\n"
                        .formatted(shell(token.getKey().toLowerCase(Locale.ROOT)), secrets.commandPrinting(answer)));
            }
            script(
                    ".terraform.d/plugins/terraform-credentials-sepia",
                    "case $2 in\n" + cases + "  *) echo {};;\nesac\n");
            settings += "credentials_helper \"sepia\" {}\n";
        }
        Path file = home.resolve("settings.tfrc");
        UntrustedFiles.write(file, settings);
        return file;
    }

    private String sshScript() throws IOException {
        String proxy = commands.access().profile() == RunnerProfile.SANDBOX
                ? "-o " + shell("ProxyCommand=socat - PROXY:127.0.0.1:%h:%p,proxyport=" + Sandbox.PROXY_PORT)
                : "";
        List<String> cases = new ArrayList<>();
        for (Ssh credential : credentials.git(Ssh.class)) {
            Path knownHosts = home.resolve("known-hosts-" + cases.size());
            UntrustedFiles.write(knownHosts, credential.knownHosts());
            String connect = ("%s | ssh-add -q - && exec ssh -F /dev/null -o BatchMode=yes -o StrictHostKeyChecking=yes"
                            + " -o IdentityFile=none -o GlobalKnownHostsFile=/dev/null -o %s %s \"$@\"")
                    .formatted(
                            secrets.commandPrinting(credential.privateKey()),
                            shell("UserKnownHostsFile=\"" + commands.path(knownHosts) + "\""),
                            proxy);
            String place = sshPlace(credential.urlPrefix());
            cases.add("  %s* | %s) exec ssh-agent -a /tmp/sepia-agent.$$ sh -c %s ssh \"$@\";;"
                    .formatted(shell(place + "/"), shell(place + ".git/"), shell(connect)));
        }
        // Git calls it with the options, the destination, and a command that ends in the quoted path.
        return """
            port=22
            for argument; do
              [ "$last" = -p ] && port=$argument
              destination=$last last=$argument
            done
            path=${last#* \\'}
            path=${path%%\\'}
            case "${destination#*@}:$port/${path#/}/" in
              */../*) ;;
            %s
            esac
            echo "The Workspace has no SSH credential for $destination:$path." >&2
            exit 255
            """.formatted(String.join("\n", cases));
    }

    /** A prefix as {@code host:port/path}, the form that the script compares. */
    private static String sshPlace(GitUrl prefix) {
        String server = prefix.host() + ":" + prefix.port();
        return prefix.segments().isEmpty()
                ? server
                : server + "/" + String.join("/", prefix.segments()).replaceFirst("\\.git$", "");
    }

    private static String withoutSuffix(GitUrl prefix) {
        return prefix.segments().isEmpty() ? prefix.value() : prefix.value().replaceFirst("\\.git$", "");
    }

    @CanIgnoreReturnValue
    private Path script(String name, String body) throws IOException {
        Path file = home.resolve(name);
        UntrustedFiles.write(file, "#!/bin/sh\n" + body);
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
