var w=class{centre=[0,0];scale=1;#t=[1,1];#e=[0,0];#i=!0;constructor(t,e){this.svg=t,this.moved=e,this.watcher=new ResizeObserver(()=>this.#n()),this.watcher.observe(
t)}get frame(){let[t,e]=this.centre,[i,n]=this.#e.map(o=>o/2/this.scale);return[t-i,e-n,t+i,e+n]}get ready(){return this.#e[0]>0}lookAt(t){t[0]===this.#t[0]&&t[1]===
this.#t[1]||(this.#t=t,this.fit())}fit(){this.centre=[this.#t[0]/2,this.#t[1]/2],this.scale=this.#s,this.#o(!0)}zoom(t,e=this.centre){let i=this.#s/4,n=Math.max(
i,Math.min(Math.max(4e3,i*8),this.scale*t)),o=this.scale/n;this.centre=[e[0]+(this.centre[0]-e[0])*o,e[1]+(this.centre[1]-e[1])*o],this.scale=n,this.#o(!1)}bring(t,e){
this.centre=[this.centre[0]+t[0]-e[0],this.centre[1]+t[1]-e[1]],this.#o(!1)}pointOf({clientX:t,clientY:e},i=this.svg.getBoundingClientRect()){let[n,o,r,c]=this.
frame;return[n+(t-i.left)/i.width*(r-n),c-(e-i.top)/i.height*(c-o)]}get#s(){let[t,e]=this.#e.map(i=>Math.max(i-56,28));return Math.min(t/this.#t[0],e/this.#t[1])}#n(){
let{width:t,height:e}=this.svg.getBoundingClientRect();!t||!e||(this.#e=[t,e],this.#i?this.fit():this.#o(!1))}#o(t){if(this.#i=t,!this.ready)return;let[e,i,n,o]=this.
frame;this.svg.setAttribute("viewBox",`${e} ${-o} ${n-e} ${o-i}`),this.moved()}};var $="http://www.w3.org/2000/svg",O=new WeakMap;function u(s,t){for(t.forEach((e,i)=>{if(e===null)return;let n=s.childNodes[i],o=typeof e=="string"?F(n,e):G(n,
e,s);n?o!==n&&n.replaceWith(o):s.append(o)});s.childNodes.length>t.length;)s.lastChild?.remove()}function p(s){let t=O.get(s)??{};l(s)&&(s instanceof HTMLInputElement&&
s.type==="checkbox"?s.checked="checked"in t:"value"in t&&s.value!==t.value&&(s.value=t.value))}function l(s){return s instanceof HTMLInputElement||s instanceof HTMLSelectElement||
s instanceof HTMLTextAreaElement}function h(s,t){return s.querySelector(t)}function F(s,t){return s instanceof Text?(s.data!==t&&(s.data=t),s):new Text(t)}function G(s,[
t,e,...i],n){let o=s instanceof Element&&s.localName===t?s:D(t,n),r=O.get(o)??{},c=l(o)&&o.matches("input:focus, textarea:focus")&&o.value!==r.value;for(let a in r)
a in e||o.removeAttribute(a);for(let a in e)e[a]!==r[a]&&o.setAttribute(a,e[a]);return O.set(o,e),u(o,i),c||p(o),o}function D(s,t){return s==="svg"||t.namespaceURI===
$?document.createElementNS($,s):document.createElement(s)}var Y=1e3;function M(s){let{root:t}=s,e=(r,c)=>s.send({...JSON.parse(r.dataset.send??""),...c});t.addEventListener("pointerdown",({target:r})=>s.closeMenus(r),{
capture:!0}),t.addEventListener("click",({target:r,detail:c})=>{let a=r instanceof Element&&r.closest("button");if(!a)return;let{act:f,once:v}=a.dataset;v!==void 0&&
c>1||(f&&s.act(f,a.dataset.with),a.dataset.send&&(s.closeMenus()&&s.svg.focus({preventScroll:!0}),a.dataset.meanwhile&&s.notices.say(a.dataset.meanwhile),e(a)))});
let i=new WeakMap,n=0;t.addEventListener("input",({target:r})=>{l(r)&&!i.has(r)&&i.set(r,r.dataset.send),r instanceof HTMLTextAreaElement&&(n||=setTimeout(()=>r.
dispatchEvent(new Event("change",{bubbles:!0})),Y))});let o=!1;t.addEventListener("keydown",()=>{o=!0,setTimeout(()=>{o=!1})}),t.addEventListener("change",async({
target:r})=>{if(!l(r)||!r.dataset.send)return;clearTimeout(n),n=0;let c=r.value,a=r instanceof HTMLInputElement&&r.type==="checkbox"?r.checked:c,f=JSON.parse(i.
get(r)??r.dataset.send);i.delete(r),r instanceof HTMLSelectElement&&!o&&s.svg.focus({preventScroll:!0});let _=!!(await s.send({...f,value:a}))?.error&&r.matches(
"textarea:focus, [type=text]:focus");r.ariaInvalid=_?"true":null,!_&&r.value===c&&p(r)}),t.addEventListener("focusout",({target:r})=>{l(r)&&(i.delete(r),r.hasAttribute(
"aria-invalid")&&(r.removeAttribute("aria-invalid"),p(r)))}),t.addEventListener("submit",async r=>{r.preventDefault();let c=r.target,a=await e(c,Object.fromEntries(
new FormData(c)));a&&!a.error&&c.reset()})}function C({name:s,type:t,base64:e}){let i=Uint8Array.from(atob(e),o=>o.charCodeAt(0)),n=URL.createObjectURL(new Blob(
[i],{type:t}));Object.assign(document.createElement("a"),{href:n,download:s}).click(),setTimeout(()=>URL.revokeObjectURL(n),6e4)}var I=new Set(["freehand","river"]),y=class{#t=[0,0];constructor(t){this.camera=t}down(t){this.#t=t}move(t){this.camera.bring(this.#t,t)}up(){}cancel(){}},x=class{#t=null;#e=null;#i=null;#s=[];constructor(t){
this.studio=t}async down(t,e){let i={path:[t],panning:!1};this.#t=i,this.#i=null;let n=await this.studio.send({do:"press",at:t,free:e.altKey});i.panning=n!==null&&
!n.state.holding}move(t,e){let i=this.#t;if(i){if(i.path.push(t),i.panning)return this.studio.camera.bring(i.path[0],t);this.#i=t,this.studio.send({do:"drag",at:t,
free:e.altKey}),I.has(this.studio.tool)?this.#o(i.path):this.#n()}}up(){let t=this.#t;if(!t)return;let e=t.path.length>1;t.panning&&e?this.cancel():this.studio.
send({do:"release",stroke:e&&I.has(this.studio.tool)?t.path:null}),this.#t=null,this.#o([])}cancel(){this.studio.send({do:"cancel"}),this.#t=null,this.#o([])}answered(t,e=this.#e?.
at){this.#e=t!==null&&e?{name:t,at:e}:null,this.#n()}#n(){let[t,e]=[this.#e,this.#i];for(let o of this.#s)o.removeAttribute("transform");if(this.#s=[],!t||!e)return;
let i=CSS.escape(t.name),n=`translate(${e[0]-t.at[0]||1e-5} ${e[1]-t.at[1]})`;this.#s=[...this.studio.svg.querySelectorAll(`[data-name="${i}"], [data-follows="${i}\
"]`)];for(let o of this.#s)o.setAttribute("transform",n)}#o(t){let e=t.map(([i,n])=>`${i},${-n}`).join(" ");u(h(this.studio.svg,".ss-ink"),e?[["polyline",{points:e}]]:
[])}};var m={v:"select",f:"formation",c:"circle",b:"rectangle",p:"polygon",l:"freehand",w:"river",m:"ruler"},R={arrowleft:[-1,0],arrowright:[1,0],arrowup:[0,1],arrowdown:[
0,-1]};function z(s){s.root.addEventListener("keydown",t=>{if(t.key==="Enter"&&t.shiftKey&&s.host.embedded)return;t.stopPropagation();let e=t.key?.toLowerCase(),
i=t.ctrlKey||t.metaKey?W(s,e,t):X(s,e,t);i&&(t.preventDefault(),i())});for(let t of["keyup","focusout"])s.root.addEventListener(t,()=>{s.pointer.spaceHeld=!1})}
function W(s,t,{target:e,shiftKey:i,altKey:n}){if(n)return;let o=l(e)&&e.matches("textarea, [type=text]")&&e.value!==e.getAttribute("value"),r={s:"save",d:"dupl\
icate",y:"redo",z:i?"redo":"undo"}[t];if(!(!r||(o||s.state.sheet)&&r!=="save"))return()=>{o&&s.svg.focus({preventScroll:!0}),s.send({do:r})}}function X(s,t,{target:e,
shiftKey:i,altKey:n}){if(s.state.sheet)return t==="escape"?()=>s.send({do:"back"}):void 0;if(t==="escape")return()=>J(s,e);if(!(l(e)||n||s.pointer.held))return t===
"enter"&&e===s.svg?()=>s.send({do:"finish"}):t in m?()=>s.use(m[t]):t in R?()=>s.send({do:"nudge",way:R[t],fine:i}):t===" "&&e===s.svg?()=>Object.assign(s.pointer,
{spaceHeld:!0}):{r:()=>s.send({do:"turn",way:i?-1:1}),n:()=>s.send({do:"select_next",way:i?-1:1}),s:()=>s.send({do:"choose_shooter"}),delete:()=>s.send({do:"del\
ete"}),backspace:()=>s.send({do:"delete"}),"+":()=>s.act("zoom_in"),"=":()=>s.act("zoom_in"),"-":()=>s.act("zoom_out"),0:()=>s.act("fit")}[t]}function J(s,t){let e=l(
t)&&!t.closest(".ss-question");e&&p(t);let i=s.closeMenus();s.svg.focus({preventScroll:!0}),!(e||i)&&(s.pointer.held?s.pointer.cancel():s.tool!=="select"?s.use(
"select"):s.send({do:"dismiss"}))}var N={usual:2e3,long:15e3},Z=new Set(["drag","poll"]),E=class{view=Math.random().toString(36).slice(2);health="well";#t=[];#e=0;#i=0;#s=!1;constructor(t,e){this.
exchange=t,this.page=e}get idle(){return!this.#s}send(t){return Z.has(t.do)&&this.#t.at(-1)?.request.do===t.do&&this.#t.pop()?.done(null),new Promise(e=>{this.#t.
push({request:{...this.page.context(),...t},done:e}),this.#n()})}async#n(){let t=this.#s?void 0:this.#t.shift();if(!t)return;this.#s=!0;let e={...t.request,view:this.
view,id:++this.#e,seen:this.#i},i=/^(download|show_changes|show_impact)/.test(e.do)?N.long:N.usual,n=setTimeout(()=>this.health==="well"&&this.#o("busy"),i),o=await this.
exchange(e).catch(()=>null);clearTimeout(n),this.#i=o?e.id:0,this.#s=!1,this.#o(o?"well":"stopped"),this.#n(),o&&this.page.show(o,e),t.done(o)}#o(t){t!==this.health&&
(this.health=t,this.page.showHealth())}};var[j,V]=[2500,60],L=class{#t=0;#e=0;constructor(t){this.toast=h(t,".ss-toast"),this.banner=h(t,".ss-health")}say(t,e=!1){Object.assign(this.toast,{textContent:t,
hidden:!1}).classList.toggle("ss-wrong",e),this.#t=e?performance.now():0,clearTimeout(this.#e),this.#e=setTimeout(()=>this.moveOn(),j+500+V*t.length)}moveOn(){(!this.#t||
performance.now()-this.#t>j)&&(this.toast.hidden=!0)}warn(t){Object.assign(this.banner,{textContent:t,hidden:!t})}};var Q=3,tt=[1,33,400],k=class{spaceHeld=!1;#t=null;constructor(t){this.studio=t;let{svg:e,camera:i}=t;e.addEventListener("pointerdown",n=>this.#e(n)),e.addEventListener(
"pointermove",n=>this.#i(n)),e.addEventListener("pointerup",n=>this.#s(n)),e.addEventListener("pointercancel",()=>this.cancel()),e.addEventListener("dblclick",n=>t.
send({do:"double_click",at:i.pointOf(n)})),e.addEventListener("wheel",n=>this.#n(n),{passive:!1});for(let n of["contextmenu","mousedown","dblclick"])e.addEventListener(
n,U)}get held(){return this.#t!==null}cancel(){this.#t?.gesture.cancel(),this.#t=null}#e(t){let{studio:e}=this;if(this.#t)return;e.svg.focus({preventScroll:!0});
let n=t.button!==0||this.spaceHeld||e.link.health!=="well"?new y(e.camera):e.tool==="picture"?e.tracing:e.edit;e.svg.setPointerCapture(t.pointerId),this.#t={gesture:n,
start:t,moved:!1,box:e.svg.getBoundingClientRect()},n.down(e.camera.pointOf(t),t)}#i(t){let{studio:e}=this,[i,n]=[this.#t,e.camera.pointOf(t,this.#t?.box)];if(!i){
e.state.holding&&e.tool!=="select"&&e.send({do:"drag",at:n,free:t.altKey});return}if(t.pointerId===i.start.pointerId){if(!t.buttons)return this.#s(t);i.moved||=
Math.hypot(t.clientX-i.start.clientX,t.clientY-i.start.clientY)>=Q,i.moved&&i.gesture.move(n,t)}}#s(t){let e=this.#t;e?.start.pointerId===t.pointerId&&(e.gesture.
up(this.studio.camera.pointOf(t),t),this.#t=null)}#n(t){let{camera:e,host:i,root:n}=this.studio,o=t.ctrlKey||t.metaKey;if(i.embedded&&!o&&!n.matches(":focus-wit\
hin")||(U(t),this.#t))return;let r=Math.max(-120,Math.min(120,t.deltaY*tt[t.deltaMode])),c=o&&Math.abs(r)<50?.01:.002;e.zoom(Math.exp(-r*c),e.pointOf(t))}};function U(s){
s.preventDefault(),s.stopPropagation()}var d=(s,t="div")=>[t,{"data-part":s}],g=(s,...t)=>["div",{class:`ss-${s}`},...t],P=s=>["span",{class:"ss-icon","data-icon":s,"aria-hidden":"true"}];function B(s){
let t=g("zoom",...["zoom_out","zoom_in","fit"].map(e=>H(s,e)));return[["header",{class:"ss-bar"},d("bar"),H(s,"panel",{"aria-expanded":"true"})],["nav",{class:"\
ss-tools","aria-label":s.tools},...et(s)],g("stage",st(s),...it(s)),["aside",{class:"ss-side"},...nt(s)],["footer",{class:"ss-foot"},d("legend"),g("hint"),d("re\
adout"),t],d("sheet"),["div",{class:"ss-toast",role:"status",hidden:""}]]}function H(s,t,e){return["button",{type:"button","data-act":t,"aria-label":s[t],title:s[t],
...e},P(t)]}function et(s){let t=e=>{let i=Object.keys(m).find(o=>m[o]===e);return["button",{type:"button",title:s[`${e}_tip`]+(i?` (${i.toUpperCase()})`:""),"d\
ata-act":"use","data-with":e},P(e),s[e]]};return[...["select","formation"].map(t),["hr",{}],...["circle","rectangle","polygon","freehand","river"].map(t),["hr",
{}],...["ruler","picture"].map(t)]}function st(s){return["svg",{class:"ss-table",tabindex:"0",role:"application","aria-label":s.table_view},d("picture","g"),["g",
{class:"ss-traced"}],d("overlay","g"),["g",{class:"ss-ink"}]]}function it(s){let t=(i,n,o,r)=>["label",{},s[i],["input",{type:"range",name:i,min:n,max:o,value:r,
step:"any"}]],e=g("tracing",["input",{type:"file",accept:"image/*",hidden:"","aria-label":s.choose_picture}],["button",{type:"button","data-act":"choose_picture"},
s.choose_picture],t("size","-2","2","0"),t("opacity","0.1","0.9","0.45"),["button",{type:"button","data-act":"remove_picture"},s.remove_picture]);return[g("top",
d("pen"),e,d("prompt")),d("keys")]}function nt(s){let t=["ruling","cases","table","rules","history"],e=o=>["button",{type:"button",role:"tab","data-act":"tab","\
data-with":o},s[o]],i=o=>["div",{"data-part":o,role:"tabpanel","aria-label":s[o]}],n=["selection","broken","impact"].map(o=>d(o));return[["div",{class:"ss-tabs",
role:"tablist"},...t.map(e)],...t.map(i),...n]}var T=class{#t="";#e=[0,0];#i=[0,0];constructor(t){this.studio=t,this.bar=h(t.root,".ss-tracing"),this.bar.addEventListener("input",()=>this.#n()),this.chooser=
h(this.bar,"[type=file]"),this.chooser.addEventListener("change",()=>this.#s())}get empty(){return!this.#t}remove(){URL.revokeObjectURL(this.#t),this.#t="",this.#n()}down(t){
this.#i=[t[0]-this.#e[0],t[1]-this.#e[1]]}move(t){this.#e=[t[0]-this.#i[0],t[1]-this.#i[1]],this.#n()}up(){}cancel(){}async#s(){let t=this.chooser.files?.[0];if(!t)
return;let e=Object.assign(new Image,{src:URL.createObjectURL(t)});this.chooser.value="";try{await e.decode()}catch{return URL.revokeObjectURL(e.src),this.studio.
notices.say(this.studio.words.not_a_picture,!0)}this.remove(),this.#t=e.src,this.#e=[0,0],this.#n()}#n(){let[t,e]=["size","opacity"].map(v=>Number(h(this.bar,`[\
name=${v}]`).value)),[i,n]=this.studio.state.table,[o,r]=[i*2**t,n*2**t],[c,a]=[this.#e[0]+(i-o)/2,-this.#e[1]-(n+r)/2],f={x:`${c}`,y:`${a}`,width:`${o}`,height:`${r}`,
opacity:`${e}`};u(h(this.studio.svg,".ss-traced"),this.empty?[]:[["image",{href:this.#t,...f}]]),this.studio.root.classList.toggle("ss-has-picture",!this.empty)}};var b={working:120,resting:1e3,afterZoom:80},S=class{state={title:"",lang:"",table:[1,1],tool:"select",working:!1,holding:!1,sliding:null};revision=-1;tool="sel\
ect";#t=0;#e=!1;#i=!1;constructor(t,e){this.host=e,this.words=e.words,this.root=Object.assign(document.createElement("div"),{className:"ss-studio",tabIndex:-1}),
this.root.classList.toggle("ss-embedded",e.embedded),u(this.root,[...B(e.words),["div",{class:"ss-health",role:"alert",hidden:""}]]),t.append(this.root),this.svg=
h(this.root,".ss-table"),this.notices=new L(this.root),this.camera=new w(this.svg,()=>this.#r(b.afterZoom,!0)),this.link=new E(e.exchange,{context:()=>this.#s(),
show:(i,n)=>this.#n(i,n),showHealth:()=>this.#d()}),this.edit=new x(this),this.tracing=new T(this),this.pointer=new k(this),z(this),M(this),this.#a(),this.act("\
tab","ruling"),this.send({do:"open"})}send(t){return t.do!=="poll"&&(this.root.ariaBusy="true"),this.link.send(t)}use(t){this.tool=t,this.#a(),this.send({do:"us\
e",tool:t}),this.svg.focus({preventScroll:!0}),t==="picture"&&this.tracing.empty&&this.act("choose_picture")}act(t,e){({use:()=>this.use(e??"select"),tab:()=>{this.#c(
"tab","aria-selected",e??""),this.revision>=0&&this.refresh()},panel:()=>this.#u(!this.root.classList.contains("ss-folded")),zoom_in:()=>this.camera.zoom(1.4),zoom_out:()=>this.
camera.zoom(.7142857142857143),fit:()=>this.camera.fit(),choose_picture:()=>this.tracing.chooser.click(),remove_picture:()=>this.tracing.remove()})[t]()}closeMenus(t){
let e=[...this.root.querySelectorAll(".ss-menu[open]")];for(let i of e)t instanceof Node&&i.contains(t)||i.removeAttribute("open");return e.length>0}refresh(){this.#e=
!0,this.#r(b.afterZoom,!0)}close(){this.#i=!0,this.camera.watcher.disconnect(),this.root.remove()}#s(){let{camera:t}=this;return this.#e=!1,{...t.ready&&this.revision>=
0?{frame:t.frame,scale:t.scale}:{},held:this.pointer.held,tab:this.root.dataset.tab}}#n(t,e){let i=this.root.contains(document.activeElement)&&document.activeElement;
for(let[o,r]of Object.entries(t.parts))u(h(this.root,`[data-part=${o}]`),[r]);let n=t.state.sheet?this.root:this.svg;i&&(!i.isConnected||i.matches(":disabled"))&&
n.focus({preventScroll:!0}),this.#o(t.state),this.state=t.state,this.revision=t.revision,this.root.lang!==t.state.lang&&(this.root.lang=t.state.lang),this.edit.
answered(t.state.sliding,e.at),this.link.idle&&this.tool!==t.state.tool&&(this.tool=t.state.tool,this.#a()),this.camera.lookAt(t.state.table),this.#h(e)||this.#e?
this.refresh():this.#r(t.state.working?b.working:b.resting,t.state.working),this.host.shown?.(t.state),t.parts.prompt&&this.notices.moveOn(),this.#l(t,e)}#o({file:t,
sheet:e=""}){if(t!==this.state.file)this.tracing.remove(),this.camera.fit();else if(e===(this.state.sheet??""))return;this.root.classList.toggle("ss-covered",!!e);
let i=h(this.root,"[data-part=sheet]");Object.assign(i,{scrollTop:0,tabIndex:-1}),(e?i:this.svg).focus({preventScroll:!0})}#h(t){return this.camera.ready&&`${t.
frame}`!=`${this.camera.frame}`}#l({error:t,message:e,download:i,focus:n},o){if(t||e?this.notices.say(t??e??"",!!t):o.do!=="poll"&&this.notices.moveOn(),i&&C(i),
!n)return;let r=h(this.root,n);r?.closest("details")?.setAttribute("open",""),r?.focus(),r?.select?.()}#r(t,e){clearTimeout(this.#t),this.root.ariaBusy=`${e||!this.
link.idle}`,!this.#i&&(this.#t=setTimeout(()=>{let i=!document.hidden&&(!this.host.embedded||this.root.matches(":hover, :focus-within"));this.link.idle&&(e||i)?
this.send({do:"poll"}):this.#r(t,e)},t))}#d(){let{health:t}=this.link;this.notices.warn(this.words[`${t}_${this.host.embedded?"kernel":"server"}`]??""),this.root.
dataset.health=t,t==="stopped"&&this.edit.answered(null),this.#r(b.resting,!1)}#a(){this.#c("use","aria-pressed",this.tool),h(this.root,".ss-hint").textContent=
this.words[`${this.tool}_hint`]}#c(t,e,i){this.root.dataset[t]=i;for(let n of this.root.querySelectorAll(`[data-act=${t}][data-with]`))n.setAttribute(e,`${n.getAttribute(
"data-with")===i}`)}#u(t){this.root.classList.toggle("ss-folded",t),h(this.root,"[data-act=panel]").setAttribute("aria-expanded",`${!t}`)}};var ot=new URLSearchParams(location.hash.slice(1)).get("token")??"";async function K(s){let e=await fetch("api",{method:"POST",headers:{"Content-Type":"applicat\
ion/json","X-Studio-Token":ot},body:JSON.stringify(s)});if(!e.ok)throw new Error(await e.text());return e.json()}var A=!1;async function q(s){A=!0;let t=await s.
send({do:"go",name:history.state?.file??null});history.replaceState({file:t?.state.file??null},""),A=!1}function rt({title:s,lang:t,file:e}){!A&&e!==void 0&&e!==
(history.state?.file??null)&&history.pushState({file:e},""),document.title!==s&&(document.title=s),document.documentElement.lang!==t&&(document.documentElement.
lang=t)}addEventListener("hashchange",()=>location.reload());try{let{words:s={}}=await K({do:"words"}),t=new S(document.body,{exchange:K,words:s,embedded:!1,shown:rt});
t.svg.focus(),history.state?.file&&q(t),addEventListener("popstate",()=>t.state.file===void 0||q(t))}catch(s){document.body.textContent=s instanceof Error?s.message:
""}
