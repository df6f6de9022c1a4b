package dev.sepia.e2e.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.cli.Main;
import dev.sepia.cli.shell.Shell;
import dev.sepia.cli.shell.Terminal;
import dev.sepia.core.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The client commands, as one member types them. */
public record Cli(Team team) {
    public record Result(int exit, String out, String err) {
        /** Standard output, once the exit code is seen to be this one. */
        @CanIgnoreReturnValue
        public String exits(int expected) {
            assertThat(exit).as(out + err).isEqualTo(expected);
            return out;
        }
    }

    /** As a script runs it, with nobody to answer. */
    public Result run(Object... arguments) {
        return execute(null, arguments);
    }

    /** On a terminal, where a person types this. */
    public Result answering(String typed, Object... arguments) {
        return execute(new ByteArrayInputStream(typed.getBytes(UTF_8)), arguments);
    }

    @CanIgnoreReturnValue
    public String ok(Object... arguments) {
        return run(arguments).exits(0);
    }

    public JsonNode json(Object... arguments) {
        return Json.MAPPER.readTree(
                ok(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray()));
    }

    private Result execute(InputStream keyboard, Object... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var environment = Map.of(
                "SEPIA_URL", team.api().url().toString(),
                "SEPIA_TOKEN", team.api().token(),
                "SEPIA_WORKSPACE", team.workspaceId());
        int exit = Main.run(
                new Shell(environment, Scratch.folder("checkout"), new Terminal(out, err, keyboard, false)),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Result(exit, out.toString(UTF_8), err.toString(UTF_8));
    }
}
