package dev.sepia.cli.client;

import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Shell;
import dev.sepia.cli.shell.Style;
import dev.sepia.cli.shell.Terminal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One command's view of a server and of the terminal. It turns the names that people type into ids. */
public final class Session {
    private static final int ROWS_ALIGNED = 5_000;

    private final Api api;
    private final Shell shell;
    private final Terminal terminal;
    private final boolean json;
    private @Nullable String workspace;
    private final Map<String, Map<String, JsonNode>> members = new HashMap<>();

    Session(Login login, Shell shell, boolean json) {
        this.api = new Api(login);
        this.shell = shell;
        this.terminal = shell.terminal();
        this.json = json;
        this.workspace = login.workspace();
    }

    public Api api() {
        return api;
    }

    public Shell shell() {
        return shell;
    }

    public Terminal terminal() {
        return terminal;
    }

    public boolean wantsJson() {
        return json;
    }

    /** Where text for people goes. With {@code --json} it gives way, and leaves standard output to the document. */
    public Printer forPeople() {
        return json ? terminal.err() : terminal.out();
    }

    /** Prints the document with {@code --json}, and otherwise the text. */
    public void result(JsonNode document, Consumer<Printer> text) {
        if (json) {
            document(document);
        } else {
            text.accept(terminal.out());
        }
    }

    /** For a result that is JSON for people too. */
    public void document(JsonNode document) {
        terminal.out().paragraph("", Json.pretty(document));
    }

    /** Prints {@code {"<plural>":[...]}} with {@code --json}. Otherwise a person gets a table, and a script bare rows. */
    public void list(String plural, List<JsonNode> items, List<String> headings, Function<JsonNode, List<?>> row) {
        list(plural, items.iterator(), headings, row);
    }

    /** Prints as it reads, so that a long history needs no more memory than a short one. */
    void list(String plural, Iterator<JsonNode> items, List<String> headings, Function<JsonNode, List<?>> row) {
        Printer out = terminal.out();
        boolean any = items.hasNext();
        if (json) {
            out.line("{\"", plural, "\": [");
            while (items.hasNext()) {
                out.paragraph("  ", Json.pretty(items.next()) + (items.hasNext() ? "," : ""));
            }
            out.line("]}");
        } else if (!any) {
            terminal.err().line("Nothing to list.");
        } else if (!terminal.isAttended()) {
            items.forEachRemaining(item -> out.tabbed(row.apply(item)));
        } else {
            List<List<?>> rows =
                    new ArrayList<>(List.of(headings.stream().map(Style.DIM::on).toList()));
            while (items.hasNext()) {
                rows.add(row.apply(items.next()));
                if (rows.size() == ROWS_ALIGNED || !items.hasNext()) {
                    out.table(rows);
                    rows.clear();
                }
            }
        }
    }

    /** The Workspace's members by id, read once. */
    public Map<String, JsonNode> members() {
        return membersOf(workspace());
    }

    /** The name of the member in a record's field. Anyone else, such as someone who has left, stays an id. */
    public String nameIn(JsonNode record, String field) {
        String id = Json.text(record, field);
        JsonNode member = id.isEmpty()
                ? null
                : membersOf(record.has("workspaceId") ? Json.text(record, "workspaceId") : workspace())
                        .get(id);
        return member == null ? id : Json.text(member, "name");
    }

    /** An id is passed on as it is, because it may be a pairwise subject or someone who has left. */
    public String principalId(String nameAddressOrId) {
        String wanted = nameAddressOrId.strip();
        if (Ids.isOf("account", wanted) || wanted.matches("tsub_\\S+")) {
            return wanted;
        }
        // Anyone can take another's address as their name.
        String field = wanted.contains("@") ? "email" : "name";
        Function<JsonNode, String> id = member -> Json.text(member, "subject");
        return id.apply(new Named("member", wanted, "`sepia members list` shows them.")
                .only(members().values().stream(), member -> Json.text(member, field), id));
    }

    /** The id of the Workspace that was named by id or handle, or of the caller's only one. */
    public String workspace() {
        if (workspace == null || !workspace.matches("ws_\\w+")) {
            workspace = findWorkspace(workspace);
        }
        return workspace;
    }

    /** A live Capsule by its name, or any by its id. */
    public JsonNode capsule(String nameOrId) {
        if (Ids.isOf("cap", nameOrId)) {
            return api.get("/capsules/" + nameOrId).path("capsule");
        }
        String name = nameOrId.strip().toLowerCase(Locale.ROOT);
        return api.list("/workspaces/" + workspace() + "/capsules?name=" + Api.escape(name), "capsules")
                .filter(capsule -> Json.text(capsule, "name").equals(name))
                .findFirst()
                .orElseThrow(() ->
                        Exit.FAILED.because("No Capsule is named " + nameOrId + ". `sepia capsules list` shows them."));
    }

    public String capsuleId(String nameOrId) {
        return Json.text(capsule(nameOrId), "id");
    }

    public String findWorkspace(@Nullable String handle) {
        List<JsonNode> all = api.list("/workspaces", "workspaces").toList();
        List<JsonNode> matching = all.stream()
                .filter(candidate -> handle == null
                        || Json.text(candidate, "handle").equalsIgnoreCase(handle)
                        || Json.text(candidate, "id").equals(handle))
                .toList();
        if (matching.size() == 1) {
            return Json.text(matching.getFirst(), "id");
        }
        String handles =
                all.stream().map(candidate -> Json.text(candidate, "handle")).collect(Collectors.joining(", "));
        throw all.isEmpty()
                ? Exit.UNAUTHORIZED.because("You belong to no Workspace. Ask an admin to add you to one.")
                : Exit.USAGE.because("Set --workspace or SEPIA_WORKSPACE to one of your Workspaces: " + handles + ".");
    }

    private Map<String, JsonNode> membersOf(String workspaceId) {
        return members.computeIfAbsent(
                workspaceId,
                _ -> api.list("/workspaces/" + workspaceId + "/members", "members")
                        .collect(Collectors.toMap(member -> Json.text(member, "subject"), member -> member)));
    }
}
