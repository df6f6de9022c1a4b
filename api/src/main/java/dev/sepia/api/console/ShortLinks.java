package dev.sepia.api.console;

import dev.sepia.api.page.PageController;
import dev.sepia.api.page.Pages;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.access.Workspaces;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.Runs;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.servlet.ModelAndView;

/** Addresses for whoever knows an id, and not its Workspace's handle. */
@PageController
class ShortLinks {
    private final Runs runs;
    private final Capsules capsules;
    private final Workspaces workspaces;

    ShortLinks(Runs runs, Capsules capsules, Workspaces workspaces) {
        this.runs = runs;
        this.capsules = capsules;
        this.workspaces = workspaces;
    }

    @GetMapping("/runs/{id}")
    ModelAndView run(Caller caller, @PathVariable RunId id) {
        return within(caller, runs.get(caller, id).workspaceId(), "/runs/" + id);
    }

    @GetMapping("/capsules/{id}")
    ModelAndView capsule(Caller caller, @PathVariable CapsuleId id) {
        return within(caller, capsules.get(caller, id).workspaceId(), "/capsules/" + id);
    }

    private ModelAndView within(Caller caller, WorkspaceId workspace, String path) {
        return Pages.seeOther(Seat.home(workspaces.get(caller, workspace)) + path);
    }
}
