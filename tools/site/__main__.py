from tools.site import package, page
from tools.site.toolchain import ROOT

later = package.write(ROOT / "build" / "js")
page.write(ROOT / "build" / "site", ROOT / "build" / "js", later)
print("The package is in build/js, and the site in build/site. To try the site:")
print("  python3 -m http.server --bind 127.0.0.1 --directory build/site")
