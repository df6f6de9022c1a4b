package dev.sepia.api.console.settings;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.core.access.Members;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.account.Link;
import dev.sepia.core.account.LinkId;
import dev.sepia.core.account.OneTimeLinks;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@PageController
@RequestMapping(Seat.PATH + "/settings")
class MemberPages {
    private static final String MEMBERS = "/settings/members";
    private static final String INVITATIONS = "console/settings/invitations";

    private final Members members;
    private final OneTimeLinks links;
    private final Issuer issuer;
    private final Console console;

    MemberPages(Members members, OneTimeLinks links, Issuer issuer, Console console) {
        this.members = members;
        this.links = links;
        this.issuer = issuer;
        this.console = console;
    }

    @GetMapping({"", "/members"})
    ModelAndView members(Seat seat, PageRequest page) {
        return console.show(
                seat,
                "console/settings/members",
                Map.of("page", members.list(seat.caller(), seat.workspaceId(), page)));
    }

    @PostMapping("/members/{subject}")
    ModelAndView changeRole(Seat seat, @PathVariable PrincipalId subject, @RequestParam Role role) {
        return console.attempt(
                seat,
                MEMBERS,
                "The role is now " + role.wireName() + ".",
                () -> members.changeRole(seat.caller(), seat.workspaceId(), subject, role));
    }

    @PostMapping("/members/{subject}/remove")
    ModelAndView remove(Seat seat, @PathVariable PrincipalId subject) {
        return console.attempt(
                seat, MEMBERS, "Removed.", () -> members.remove(seat.caller(), seat.workspaceId(), subject));
    }

    @GetMapping("/invitations")
    ModelAndView invitations(Seat seat, PageRequest page) {
        return console.show(seat, INVITATIONS, Map.of("page", open(seat, page)));
    }

    @PostMapping("/invitations")
    ModelAndView invite(Seat seat, PageRequest page, @RequestParam String email, @RequestParam Role role) {
        try {
            String link = issuer.require()
                    + links.invite(seat.caller(), seat.workspaceId(), email, role)
                            .path();
            return console.show(seat, INVITATIONS, Map.of("page", open(seat, page), "link", link));
        } catch (SepiaException refusal) {
            return console.showAgain(seat, refusal, INVITATIONS, Map.of("page", open(seat, page)));
        }
    }

    @PostMapping("/invitations/{id}/withdraw")
    ModelAndView withdraw(Seat seat, @PathVariable LinkId id) {
        return console.attempt(
                seat,
                "/settings/invitations",
                "Withdrawn. The link no longer works.",
                () -> links.withdraw(seat.caller(), seat.workspaceId(), id));
    }

    private Page<Link> open(Seat seat, PageRequest page) {
        return links.invitations(seat.caller(), seat.workspaceId(), page);
    }
}
