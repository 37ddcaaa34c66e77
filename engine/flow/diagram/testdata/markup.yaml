name: markup
initial: end
states:
  end:
    on:
      go:
        if: |
          event.text in ['<b>x</b>', '&lt; #35; \\N "q"', '**a** _b_ `c` [d](e)', '$$x$$ fa:fa-car', '%%{init:{}}%% --> |', 'www.a.b']
        to: subgraph
  subgraph: { final: pass }
