@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.run.Standing
@import dev.sepia.core.supervision.RunReport
@import java.util.List
@param Frame frame
@param List<RunReport> runs
@param MemberNames names
@param boolean named = false
<table>
  <thead><tr><th>Run</th><th>Status</th><th>Changes</th><th>Revision</th><th>Started</th></tr></thead>
  <tbody>
    @for(RunReport report : runs)
      <tr>
        <td><a href="${frame.url("/runs/" + report.run().id())}">${Standing.kind(report.run().type())}${named ? " of " + report.context().capsuleName() : ""}</a></td>
        <td>@template.console.run.badge(standing = Standing.of(report))</td>
        <td>@if(report.plan() != null)@template.console.run.counts(summary = report.plan().effect().summary())@endif</td>
        <td>@template.console.run.revision(ref = report.context().ref(), commit = report.context().commit())</td>
        <td class="quiet">@template.ui.time(at = report.run().createdAt()) by ${names.of(report.run().createdBy())}</td>
      </tr>
    @endfor
  </tbody>
</table>
