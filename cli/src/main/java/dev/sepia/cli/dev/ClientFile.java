package dev.sepia.cli.dev;

import dev.sepia.cli.shell.PrivateFiles;
import dev.sepia.core.access.Bootstrap;
import dev.sepia.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code client.json}: all that a client needs to use this installation as its operator. */
public record ClientFile(String url, String token, String workspace, String principal, String temporal, long pid) {
    /** The ledger keeps only a token's hash, so the first login is kept in a file to be handed out again. */
    static ClientFile write(DataDirectory data, Bootstrap bootstrap, String url, String temporal) throws IOException {
        Path saved = data.resolve("operator.json");
        if (Files.notExists(saved)) {
            PrivateFiles.write(saved, Json.MAPPER.writeValueAsString(bootstrap.operatorOwning("dev")));
        }
        Bootstrap.Login login = Json.MAPPER.readValue(saved, Bootstrap.Login.class);
        var file = new ClientFile(
                url,
                login.token(),
                login.workspace().value(),
                login.principal().value(),
                temporal,
                ProcessHandle.current().pid());
        PrivateFiles.write(
                data.clientFile(), Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(file) + "\n");
        return file;
    }

    @Override
    public String toString() {
        return "ClientFile[" + url + "]";
    }
}
