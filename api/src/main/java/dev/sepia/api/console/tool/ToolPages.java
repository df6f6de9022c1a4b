package dev.sepia.api.console.tool;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.storage.Page;
import dev.sepia.gateway.call.CallRequest;
import dev.sepia.gateway.call.ToolCalls;
import dev.sepia.gateway.catalog.ToolLists;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.tool.Tool;
import dev.sepia.gateway.tool.Toolbox;
import java.util.HashMap;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.node.ObjectNode;

@PageController
@RequestMapping(Seat.PATH + "/tools")
class ToolPages {
    private static final String TOOL = "console/tool/tool";

    private final ToolLists lists;
    private final ToolCalls calls;
    private final Issuer issuer;
    private final Console console;

    ToolPages(ToolLists lists, ToolCalls calls, Issuer issuer, Console console) {
        this.lists = lists;
        this.calls = calls;
        this.issuer = issuer;
        this.console = console;
    }

    @GetMapping
    ModelAndView catalog(Seat seat, @RequestParam(defaultValue = "") String cursor) {
        if (!(lists.page(toolbox(seat), cursor) instanceof Reply.Result(ObjectNode page))) {
            throw ErrorCode.INVALID_ARGUMENT.exception("The catalog has no such page.");
        }
        return console.show(
                seat,
                "console/tool/catalog",
                Map.of(
                        "shelves",
                        new Page<>(Shelf.in(page), page.path("nextCursor").stringValue(null)),
                        "endpoint",
                        issuer.url().orElse("") + "/mcp/workspaces/" + seat.workspaceId()));
    }

    @GetMapping("/{name}")
    ModelAndView show(Seat seat, @PathVariable String name) {
        Tool tool = lists.get(toolbox(seat), name);
        return console.show(seat, TOOL, parameters(name, tool));
    }

    /** Answers with the result itself, which is kept nowhere. */
    @PostMapping("/{name}")
    ModelAndView call(Seat seat, @PathVariable String name) {
        Tool tool = lists.get(toolbox(seat), name);
        var parameters = new HashMap<>(parameters(name, tool));
        try {
            CallRequest request = CallRequest.of(name, form(tool).arguments(seat.request()::getParameter));
            parameters.put("answer", Answer.of(request.id(), calls.call(toolbox(seat), request)));
            return console.show(seat, TOOL, parameters);
        } catch (SepiaException refusal) {
            return console.showAgain(seat, refusal, TOOL, parameters);
        }
    }

    private static Map<String, Object> parameters(String name, Tool tool) {
        return Map.of("name", name, "definition", tool.definition(), "form", form(tool));
    }

    private static ToolForm form(Tool tool) {
        return ToolForm.of(tool.definition().path("inputSchema"));
    }

    private static Toolbox.OfWorkspace toolbox(Seat seat) {
        return new Toolbox.OfWorkspace(seat.caller(), seat.workspaceId());
    }
}
