@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import gg.jte.Content
@param Frame frame
@param Section section
@param String title
@param String lead = null
@param Content trail = null
@param Content actions = null
@param Content content
<!DOCTYPE html>
<html lang="en">
<head>
  @template.head(title = title)
  <link rel="stylesheet" href="/assets/console.css">
  <link rel="stylesheet" href="/assets/deploy.css">
  <link rel="stylesheet" href="/assets/admin.css">
  <meta name="htmx-config" content='{"includeIndicatorStyles":false,"allowEval":false,"allowScriptTags":false,"historyEnabled":false}'>
  <script defer src="/assets/htmx.org/dist/htmx.min.js"></script>
  <script defer src="/assets/console.js"></script>
</head>
<body class="console">
  <a class="skip" href="#main">Skip to the content</a>
  @template.console.sidebar(frame = frame, section = section)
  <main id="main">
    <header class="heading">
      <div>
        @if(trail != null)
          <nav class="trail" aria-label="Breadcrumb">${trail}</nav>
        @endif
        <h1>${title}</h1>
        @if(lead != null)
          <p class="quiet">${lead}</p>
        @endif
      </div>
      @if(actions != null)
        <div class="actions">${actions}</div>
      @endif
    </header>
    @if(frame.problem() != null)
      <p class="problem" role="alert">${frame.problem()}</p>
    @endif
    @if(frame.notice() != null)
      <p class="notice good" role="status">${frame.notice()}</p>
    @endif
    ${content}
  </main>
</body>
</html>
