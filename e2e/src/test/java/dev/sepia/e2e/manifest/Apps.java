package dev.sepia.e2e.manifest;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.manifest.Manifest;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Team;
import java.util.List;

/** Repositories that have a manifest. */
final class Apps {
    static final String LAUNCHER = """
            {"key": "home", "name": "home",
             "spec": {"type": "interface.ui.surface", "version": "1", "document": {"launcher": true},
               "inputs": {"url": {"source": "output", "outputName": "home_url", "outputType": "url"}},
               "access": {"visibility": "workspace"}},
             "bindingRequests": [{"key": "me", "subject": {"source": "installing_principal"},
               "permissions": ["ui.open"], "delivery": {"type": "none"}}]}""";
    static final String HOME_URL = "output \"home_url\" { value = \"https://app.example.test/\" }\n";

    private Apps() {}

    /** @param module the fields of the root module's entry */
    static TestRepository of(String mainTf, String module) {
        return commit(Modules.of(mainTf), module);
    }

    @CanIgnoreReturnValue
    static TestRepository commit(TestRepository repository, String module) {
        repository
                .write(Manifest.FILE, manifest("\"modules\": {\".\": {" + module + "}}"))
                .commit();
        return repository;
    }

    static String manifest(String install) {
        return "{\"apiVersion\": \"takosumi.com/v2.3\", \"kind\": \"Repository\", \"install\": {" + install + "}}";
    }

    static String input(String name, String kind, String more) {
        return """
                {"name": "%s", "source": {"kind": "%s"}, "label": {"ja": "項目", "en": "The %s"}%s}""".formatted(name, kind, name, more);
    }

    /** The names of the Workspace's Interfaces that are not retired. */
    static List<String> interfaces(Team team) {
        return team.api().list("/interfaces?workspaceId=" + team.workspaceId(), "interfaces").stream()
                .map(found -> found.at("/metadata/name").asString())
                .toList();
    }
}
