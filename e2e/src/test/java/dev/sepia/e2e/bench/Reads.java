package dev.sepia.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.storage.Identifier;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.SepiaProcess;
import dev.sepia.e2e.stack.Team;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** All that a member can read in a Workspace, each under a name that is the same in every Workspace. */
final class Reads {
    private static final Pattern ID = Pattern.compile(Identifier.SHAPE);
    private static final Pattern PARAMETER = Pattern.compile("/([\\w-]+)/\\{\\w+}");
    /** The record to read, where it is not named by the singular of its collection. */
    private static final Map<String, String> RECORDS = Map.of(
            "runs", "plan",
            "install-plans", "plan",
            "capsule-configs", "config",
            "dependencies", "dependency",
            "connections", "credential",
            "mcp-connections", "connection");

    private static final List<String> FILTERED = List.of(
            "/interfaces?permission=mcp.invoke&type=mcp.server",
            "/interfaces?permission=mcp.invoke",
            "/interfaces?permission=ui.open&type=interface.ui.surface",
            "/interfaces?phase=NotReady",
            "/interfaces?ownerId={capsule}",
            "/interfaces?ownerKind=Resource",
            "/workspaces/{workspace}/activity?capsuleId={capsule}",
            "/workspaces/{workspace}/activity?targetId={plan}",
            "/workspaces/{workspace}/runs?status=waiting_approval",
            "/workspaces/{workspace}/capsules?name=mine",
            "/workspaces/{workspace}/launchers?sidebar=true",
            "/workspaces/{workspace}/file-handlers?extension=md",
            "/workspaces/{workspace}/file-handlers?extension=txt",
            "/workspaces/{workspace}/file-handlers?extension=txt&mimeType=text/plain",
            "/workspaces/{workspace}/file-handlers?extension=txt&mimeType=text/markdown",
            "/workspaces/{workspace}/file-handlers?extension=md&mimeType=text/plain");
    private static final List<String> COMMANDS = List.of(
            "status",
            "capsules list",
            "runs list --limit 30",
            "interfaces list --capsule mine",
            "sources list",
            "apps list",
            "tools list",
            "tools calls --limit 30",
            "audit --limit 30",
            "audit mine",
            "state list mine",
            "outputs mine",
            "interfaces show alone",
            "why alone",
            "sources sync mine",
            "dependencies list",
            "members list",
            "credentials list",
            "confirmations list");

    private Reads() {}

    /** Call it before the Workspace grows, while lists still lead to real records. A copy has no sealed plan or state. */
    static Map<String, Runnable> overHttp(LargeWorkspace workspace) {
        var reads = new TreeMap<String, Runnable>();
        addRoutes(reads, workspace);
        addPages(reads, workspace.member);
        return reads;
    }

    static Map<String, Runnable> byCommand(Team member) {
        var reads = new TreeMap<String, Runnable>();
        COMMANDS.forEach(command -> reads.put("sepia " + command, () -> run(member, command)));
        return reads;
    }

    /** Each GET of the OpenAPI document, and the filters that clients use. The operator asks for what a member may not. */
    private static void addRoutes(Map<String, Runnable> reads, LargeWorkspace workspace) {
        Team member = workspace.member;
        var routes = new ArrayDeque<>(FILTERED);
        member.api().get("/openapi.json").ok("paths").forEachEntry((path, item) -> {
            // A stream does not end.
            if (item.has("get") && path.startsWith("/api/v1/") && !path.endsWith("/stream")) {
                routes.add(PARAMETER
                                .matcher(path.substring("/api/v1".length()).replace("{kind}", "install"))
                                .replaceAll(found -> "/$1/{" + recordIn(found.group(1)) + "}")
                        + (path.endsWith("/explain") ? "?permission=mcp.invoke" : ""));
            }
        });
        for (String route : routes) {
            String path = workspace.records.fill(route + (route.contains("?") ? "&" : "?") + "workspaceId={workspace}");
            Api api = member.api().get(path).status() == 403 ? member.operator() : member.api();
            assertThat(api.get(path).status()).as(route).isEqualTo(200);
            reads.put("GET " + route, Http.bearing(api.token(), api.url() + "/api/v1" + path)::get);
        }
    }

    private static String recordIn(String collection) {
        return RECORDS.getOrDefault(collection, collection.replaceFirst("s$", ""));
    }

    /** One page of each kind that links lead to from the home page. */
    private static void addPages(Map<String, Runnable> reads, Team member) {
        Browser browser = Browser.signedInAs(member);
        var seen = new HashSet<String>();
        var links = new ArrayDeque<>(List.of("/"));
        while (!links.isEmpty()) {
            String link = links.remove();
            if (seen.add(shape(link))) {
                Browser.Page page = browser.open(link).ok();
                Http route = new Http(
                        member.api().url() + (link.equals("/") ? page.path() : link),
                        Map.of("Cookie", browser.cookie()));
                reads.put("page " + shape(link), route::get);
                links.addAll(page.html().select("a[href^=/]").eachAttr("href"));
            }
        }
    }

    private static void run(Team member, String command) {
        var process = SepiaProcess.start(
                Map.of(
                        "SEPIA_URL", member.api().url().toString(),
                        "SEPIA_TOKEN", member.api().token(),
                        "SEPIA_WORKSPACE", member.workspaceId()),
                command.split(" "));
        assertThat(process.awaitExit()).as(process::output).isZero();
    }

    private static String shape(String path) {
        return ID.matcher(path)
                .replaceAll("{id}")
                .replaceFirst("^/w/[^/]+", "/w/{handle}")
                .replaceFirst("/tools/[^/]+__", "/tools/{server}__");
    }
}
