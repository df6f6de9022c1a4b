package dev.sepia.api.console.audit;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.MemberNames;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.core.access.Members;
import dev.sepia.core.audit.AuditTrail;
import dev.sepia.core.json.Fields;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.call.Call;
import dev.sepia.gateway.call.CallId;
import dev.sepia.gateway.call.Traces;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@PageController
@RequestMapping(Seat.PATH + "/audit")
class AuditPages {
    private final AuditTrail trail;
    private final Traces traces;
    private final Members members;
    private final Console console;

    AuditPages(AuditTrail trail, Traces traces, Members members, Console console) {
        this.trail = trail;
        this.traces = traces;
        this.members = members;
        this.console = console;
    }

    @GetMapping
    ModelAndView activity(Seat seat, PageRequest request, @RequestParam(defaultValue = "") String target) {
        String id = target.isBlank() ? null : Fields.token("target", target);
        boolean isCapsule = id != null && id.startsWith("cap_");
        Page<Activity> page = trail.list(
                        seat.caller(), seat.workspaceId(), isCapsule ? null : id, isCapsule ? id : null, request)
                .map(Activity::new);
        return console.show(
                seat, "console/audit/activity", Map.of("page", page, "names", new MemberNames(members, seat)));
    }

    @GetMapping("/calls")
    ModelAndView calls(Seat seat, PageRequest request) {
        Page<Call> page = traces.list(seat.caller(), seat.workspaceId(), request);
        return console.show(seat, "console/audit/calls", Map.of("page", page, "names", new MemberNames(members, seat)));
    }

    @GetMapping("/calls/{id}")
    ModelAndView trace(Seat seat, @PathVariable CallId id) {
        Traces.Trace trace = traces.get(seat.caller(), id);
        Call call = trace.call();
        seat.requireHere(call.workspaceId());

        return console.show(
                seat, "console/audit/trace", Map.of("trace", trace, "names", new MemberNames(members, seat)));
    }
}
