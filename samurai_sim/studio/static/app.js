var L=class{centre=[0,0];scale=1;margin=28;#t=[0,0,1,1];#e=[0,0];#s=!0;constructor(t,e){this.svg=t,this.moved=e,this.watcher=new ResizeObserver(()=>this.#n()),this.
watcher.observe(t)}get frame(){let[t,e]=this.centre,[i,n]=this.#e.map(o=>o/2/this.scale);return[t-i,e-n,t+i,e+n]}get ready(){return this.#e[0]>0}lookAt(t,e=!1){
let i=`${t}`==`${this.#t}`;this.#t=t,(e||this.#s&&!i)&&this.fit()}fit(){let[t,e,i,n]=this.#t;this.centre=[(t+i)/2,(e+n)/2],this.scale=this.#i,this.#o(!0)}zoom(t,e=this.
centre){let i=this.#i/4,n=Math.max(i,Math.min(Math.max(4e3,i*8),this.scale*t)),o=this.scale/n;this.centre=[e[0]+(this.centre[0]-e[0])*o,e[1]+(this.centre[1]-e[1])*
o],this.scale=n,this.#o(!1)}bring(t,e){this.centre=[this.centre[0]+t[0]-e[0],this.centre[1]+t[1]-e[1]],this.#o(!1)}pointOf({clientX:t,clientY:e},i=this.svg.getBoundingClientRect()){
let[n,o,r,c]=this.frame;return[n+(t-i.left)/i.width*(r-n),c-(e-i.top)/i.height*(c-o)]}get#i(){let[t,e]=this.#e.map(c=>Math.max(c-2*this.margin,28)),[i,n,o,r]=this.#t;
return Math.min(t/(o-i),e/(r-n))}#n(){let{width:t,height:e}=this.svg.getBoundingClientRect();!t||!e||(this.#e=[t,e],this.#s?this.fit():this.#o(!1))}#o(t){if(this.#s=
t,!this.ready)return;let[e,i,n,o]=this.frame;this.svg.setAttribute("viewBox",`${e} ${-o} ${n-e} ${o-i}`),this.moved()}};var z="http://www.w3.org/2000/svg",E=new WeakMap;function m(s,t){let e=[...s.childNodes],i=t.map((r,c)=>{if(r===null)return e[c];let a=typeof r=="string"?void 0:
r[1]["data-key"],l=a?e.find(d=>I(d)===a):I(e[c])?void 0:e[c];return typeof r=="string"?J(l,r):G(l,r,s)}),n=new Set(i);for(let r of e)n.has(r)||r.remove();let o=s.
firstChild;for(let r of i)r===o?o=o.nextSibling:s.insertBefore(r,o)}function I(s){return s instanceof Element?E.get(s)?.["data-key"]:void 0}function b(s){let t=E.
get(s)??{};u(s)&&(s instanceof HTMLInputElement&&s.type==="checkbox"?s.checked="checked"in t:"value"in t&&s.value!==t.value&&(s.value=t.value))}function u(s){return s instanceof
HTMLInputElement||s instanceof HTMLSelectElement||s instanceof HTMLTextAreaElement}function h(s,t){return s.querySelector(t)}function J(s,t){return s instanceof
Text?(s.data!==t&&(s.data=t),s):new Text(t)}function G(s,[t,e,...i],n){let o=s instanceof Element&&s.localName===t?s:Z(t,n),r=E.get(o)??{},c=u(o)&&o.matches("in\
put:focus, textarea:focus")&&o.value!==r.value;for(let a in r)a in e||o.removeAttribute(a);for(let a in e)e[a]!==r[a]&&o.setAttribute(a,e[a]);return E.set(o,e),
m(o,i),c||b(o),o}function Z(s,t){return s==="svg"||t.namespaceURI===z?document.createElementNS(z,s):document.createElement(s)}var V=1e3;function R(s){let{root:t}=s,e=(a,l)=>s.send({...JSON.parse(a.dataset.send??""),...l});t.addEventListener("pointerdown",({target:a})=>s.closeMenus(a),{
capture:!0}),t.addEventListener("click",a=>{let{target:l,detail:d}=a,f=l instanceof Element&&l.closest("button");if(!f)return;let{act:v,once:g}=f.dataset;if(g!==
void 0&&d>1)return a.preventDefault();v&&s.act(v,f.dataset.with),f.dataset.send&&(s.closeMenus()&&s.svg.focus({preventScroll:!0}),f.dataset.meanwhile&&s.notices.
say(f.dataset.meanwhile),e(f))}),t.addEventListener("click",({target:a,clientX:l,clientY:d})=>{let f=a instanceof Element&&a.closest("[data-clicks]");if(!f)return;
let{left:v,top:g}=f.getBoundingClientRect();s.send({...JSON.parse(f.getAttribute("data-clicks")??""),at:[l-v,d-g]})}),document.addEventListener("paste",a=>{let{
focused:l}=s;!l||u(l)||s.state.sheet||(a.preventDefault(),s.send({do:"paste",text:a.clipboardData?.getData("text/plain")??""}))});let i=new WeakMap,n=0,o,r=()=>o?.
dispatchEvent(new Event("change",{bubbles:!0}));t.addEventListener("input",({target:a})=>{u(a)&&!i.has(a)&&i.set(a,a.dataset.send),a instanceof HTMLTextAreaElement&&
(o=a,n||=setTimeout(r,V))}),addEventListener("beforeunload",()=>{n&&r()});let c=!1;t.addEventListener("keydown",()=>{c=!0,setTimeout(()=>{c=!1})}),t.addEventListener(
"change",async({target:a})=>{if(!u(a)||!a.dataset.send||"adds"in a.dataset&&!a.value)return;clearTimeout(n),n=0;let l=a.value,d=a instanceof HTMLInputElement&&a.
type==="checkbox"?a.checked:l,f=JSON.parse(i.get(a)??a.dataset.send);i.delete(a),a instanceof HTMLSelectElement&&!c&&!s.state.sheet&&s.svg.focus({preventScroll:!0});
let g=!!(await s.send({...f,value:d}))?.error&&a.matches("textarea:focus, [type=text]:focus");a.ariaInvalid=g?"true":null,!g&&a.value===l&&b(a)}),t.addEventListener(
"focusout",({target:a})=>{u(a)&&(i.delete(a),a.hasAttribute("aria-invalid")&&(a.removeAttribute("aria-invalid"),b(a)))}),t.addEventListener("submit",async a=>{a.
preventDefault();let l=a.target;l.dataset.meanwhile&&s.notices.say(l.dataset.meanwhile),l.closest(".ss-menu")&&s.closeMenus()&&s.svg.focus({preventScroll:!0});let d=await e(
l,Object.fromEntries(new FormData(l,a.submitter)));d&&!d.error&&!("keeps"in l.dataset)&&l.reset()})}function N({name:s,type:t,base64:e}){let i=Uint8Array.from(atob(
e),o=>o.charCodeAt(0)),n=URL.createObjectURL(new Blob([i],{type:t}));Object.assign(document.createElement("a"),{href:n,download:s}).click(),setTimeout(()=>URL.revokeObjectURL(
n),6e4)}async function j(s){await navigator.clipboard.writeText(s)}var P=new Set(["freehand","river"]),k=class{#t=[0,0];constructor(t){this.camera=t}down(t){this.#t=t}move(t){this.camera.bring(this.#t,t)}up(){}cancel(){}},S=class{#t=null;#e=null;#s=null;#i=[];constructor(t){
this.studio=t}async down(t,e){let i={path:[t],panning:!1};this.#t=i,this.#s=null;let n=await this.studio.send({do:"press",at:t,free:e.altKey,more:e.shiftKey});i.
panning=n!==null&&!n.state.holding}move(t,e){let i=this.#t;if(i){if(i.path.push(t),i.panning)return this.studio.camera.bring(i.path[0],t);this.#s=t,this.studio.
send({do:"drag",at:t,free:e.altKey}),P.has(this.studio.tool)?this.#o(i.path):this.#n()}}up(){let t=this.#t;if(!t)return;let e=t.path.length>1;t.panning&&e?this.
cancel():this.studio.send({do:"release",stroke:e&&P.has(this.studio.tool)?t.path:null}),this.#t=null,this.#o([])}cancel(){this.studio.send({do:"cancel"}),this.#t=
null,this.#o([])}answered(t,e=this.#e?.at){this.#e=t.length&&e?{names:t,at:e}:null,this.#n()}#n(){let[t,e]=[this.#e,this.#s];for(let o of this.#i)o.removeAttribute(
"transform");if(this.#i=[],!t||!e)return;let i=t.names.map(CSS.escape).map(o=>`[data-name="${o}"], [data-follows="${o}"]`),n=`translate(${e[0]-t.at[0]||1e-5} ${e[1]-
t.at[1]})`;this.#i=[...this.studio.svg.querySelectorAll(i.join())];for(let o of this.#i)o.setAttribute("transform",n)}#o(t){let e=t.map(([i,n])=>`${i},${-n}`).join(
" ");m(h(this.studio.svg,".ss-ink"),e?[["polyline",{points:e}]]:[])}};var y={v:"select",f:"formation",c:"circle",b:"rectangle",p:"polygon",l:"freehand",w:"river",m:"ruler"},U={arrowleft:[-1,0],arrowright:[1,0],arrowup:[0,1],arrowdown:[
0,-1]};function H(s){s.root.addEventListener("keydown",t=>{if(t.key==="Enter"&&t.shiftKey&&s.host.embedded)return;t.stopPropagation();let e=Q(t),i=t.ctrlKey||t.
metaKey?tt(s,e,t):et(s,e,t);i&&(t.preventDefault(),i())}),s.svg.addEventListener("keyup",t=>t.key==="Alt"&&t.preventDefault()),s.root.addEventListener("focusin",
({target:t})=>{s.host.embedded&&t instanceof Element&&t.setAttribute("data-lm-suppress-shortcuts","true")});for(let t of["keyup","focusout"])s.root.addEventListener(
t,()=>{s.pointer.spaceHeld=!1})}function Q({key:s="",code:t=""}){return t==="Digit0"?"0":(/^[\p{L}\p{M}]$/u.test(s)&&!/\p{Script=Latin}/u.test(s)&&t.startsWith(
"Key")?t.slice(3):s).toLowerCase()}function tt(s,t,{target:e,shiftKey:i,altKey:n}){if(n)return;let o=u(e)&&e.matches("textarea, [type=text]")&&e.value!==e.getAttribute(
"value"),{sheet:r}=s.state,c={s:"save",y:"redo",z:i?"redo":"undo"}[t];if(c==="save"||c&&!o&&(!r||r.startsWith("desk")))return()=>{o&&(r?s.root:s.svg).focus({preventScroll:!0}),
s.send({do:c})};if(r||o)return;if(t==="d")return()=>s.send({do:"duplicate"});if(u(e))return;if(t==="a")return()=>s.send({do:"select_everything"});let a=e!==s.svg&&
!getSelection()?.isCollapsed;if((t==="c"||t==="x")&&!a)return()=>s.send({do:"copy_things",cut:t==="x"})}function et(s,t,{target:e,shiftKey:i,altKey:n}){if(!(s.state.
sheet&&t!=="escape")){if(t==="escape")return()=>st(s,e);if(!(u(e)||n||s.pointer.held))return t==="enter"&&e===s.svg?()=>s.send({do:"finish"}):t in y?()=>s.use(y[t]):
t in U?()=>s.send({do:"nudge",way:U[t],fine:i}):t===" "&&e===s.svg?()=>Object.assign(s.pointer,{spaceHeld:!0}):{r:()=>s.send({do:"turn",way:i?-1:1}),n:()=>s.send(
{do:"select_next",way:i?-1:1}),s:()=>s.send({do:"choose_shooter"}),delete:()=>s.send({do:"delete"}),backspace:()=>s.send({do:"delete"}),"+":()=>s.act("zoom_in"),
"=":()=>s.act("zoom_in"),"-":()=>s.act("zoom_out"),0:()=>s.act("fit")}[t]}}function st(s,t){let e=u(t)&&!t.closest(".ss-question");e&&b(t);let i=s.closeMenus();
(s.state.sheet?s.root:s.svg).focus({preventScroll:!0}),!(e||i)&&(s.pointer.held?s.pointer.cancel():s.tool!=="select"&&!s.state.sheet?s.use("select"):s.send({do:"\
dismiss"}))}var B={usual:2e3,long:15e3},it=/^download|^show_(changes|impact|map)|^fight_duel|_figure$/,nt=new Set(["drag","poll"]),T=class{view=Math.random().toString(36).slice(
2);health="well";#t=[];#e=0;#s=0;#i=!1;constructor(t,e){this.exchange=t,this.page=e}get idle(){return!this.#i}send(t){return nt.has(t.do)&&this.#t.at(-1)?.request.
do===t.do&&this.#t.pop()?.done(null),new Promise(e=>{this.#t.push({request:{...this.page.context(),...t},done:e}),this.#n()})}async#n(){let t=this.#i?void 0:this.#t.
shift();if(!t)return;this.#i=!0;let e={...t.request,view:this.view,id:++this.#e,seen:this.#s},i=it.test(e.do)?B.long:B.usual,n=setTimeout(()=>this.health==="wel\
l"&&this.#o("busy"),i),o=await this.exchange(e).catch(()=>null);clearTimeout(n),this.#s=o?e.id:0,this.#i=!1,this.#o(o?"well":"stopped"),this.#n(),o&&this.page.show(
o,e),t.done(o)}#o(t){t!==this.health&&(this.health=t,this.page.showHealth())}};var[K,ot]=[2500,60],O=class{#t=0;#e=0;#s="";constructor(t){this.toast=h(t,".ss-toast"),this.banner=h(t,".ss-health")}say(t,e=!1,i=""){this.#s=i,Object.assign(this.
toast,{textContent:t,hidden:!1}).classList.toggle("ss-wrong",e),this.#t=e?performance.now():0,clearTimeout(this.#e),this.#e=setTimeout(()=>this.moveOn(),K+500+ot*
t.length)}moveOn(t){(!this.#t||t===this.#s||performance.now()-this.#t>K)&&(this.toast.hidden=!0)}warn(t){Object.assign(this.banner,{textContent:t,hidden:!t})}};function D(s,t){let e=new Map,i=!1;function n(){let[r,c]=e.values();return{middle:{clientX:(r.clientX+c.clientX)/2,clientY:(r.clientY+c.clientY)/2},apart:Math.hypot(
r.clientX-c.clientX,r.clientY-c.clientY)||1}}function o(r){if(r.pointerType!=="touch")return;r.type==="pointerdown"&&r.isPrimary&&e.clear();let c=r.type==="poin\
termove"&&e.size===2&&n();if(r.type==="pointerup"||r.type==="pointercancel"?e.delete(r.pointerId):(r.type==="pointerdown"||e.has(r.pointerId))&&e.set(r.pointerId,
r),c){let[a,{middle:l,apart:d}]=[s.pointOf(c.middle),n()];s.zoom(d/c.apart,a),s.bring(a,s.pointOf(l))}e.size>1&&!i&&t(),(i||e.size>1)&&r.stopImmediatePropagation(),
i=e.size>(i?0:1)}for(let r of["pointerdown","pointermove","pointerup","pointercancel"])s.svg.addEventListener(r,o,{capture:!0})}var at=3,rt=[1,33,400],_=class{spaceHeld=!1;#t=null;constructor(t){this.studio=t;let{svg:e,camera:i}=t;D(i,()=>this.cancel()),e.addEventListener("pointerdown",n=>this.#e(
n)),e.addEventListener("pointermove",n=>this.#s(n)),e.addEventListener("pointerup",n=>this.#i(n)),e.addEventListener("pointercancel",()=>this.cancel()),e.addEventListener(
"dblclick",n=>t.send({do:"double_click",at:i.pointOf(n)})),e.addEventListener("wheel",n=>this.#n(n),{passive:!1});for(let n of["contextmenu","mousedown","dblcli\
ck"])e.addEventListener(n,Y)}get held(){return this.#t!==null}cancel(){this.#t?.gesture.cancel(),this.#t=null}#e(t){let{studio:e}=this;if(this.#t)return;e.svg.focus(
{preventScroll:!0});let n=t.button!==0||this.spaceHeld||e.link.health!=="well"?new k(e.camera):e.tool==="picture"?e.tracing:e.edit;e.svg.setPointerCapture(t.pointerId),
this.#t={gesture:n,start:t,moved:!1,box:e.svg.getBoundingClientRect()},n.down(e.camera.pointOf(t),t)}#s(t){let{studio:e}=this,[i,n]=[this.#t,e.camera.pointOf(t,
this.#t?.box)];if(!i){e.state.holding&&e.tool!=="select"&&e.send({do:"drag",at:n,free:t.altKey});return}if(t.pointerId===i.start.pointerId){if(!t.buttons)return this.#i(
t);i.moved||=Math.hypot(t.clientX-i.start.clientX,t.clientY-i.start.clientY)>=at,i.moved&&i.gesture.move(n,t)}}#i(t){let e=this.#t;e?.start.pointerId===t.pointerId&&
(e.gesture.up(this.studio.camera.pointOf(t),t),this.#t=null)}#n(t){let{camera:e,host:i,root:n}=this.studio,o=t.ctrlKey||t.metaKey;if(i.embedded&&!o&&!n.matches(
":focus-within")||(Y(t),this.#t))return;let r=Math.max(-120,Math.min(120,t.deltaY*rt[t.deltaMode])),c=o&&Math.abs(r)<50?.01:.002;e.zoom(Math.exp(-r*c),e.pointOf(
t))}};function Y(s){s.preventDefault(),s.stopPropagation()}var p=(s,t="div")=>[t,{"data-part":s}],w=(s,...t)=>["div",{class:`ss-${s}`},...t],X=s=>["span",{class:"ss-icon","data-icon":s,"aria-hidden":"true"}];function W(s){
let t=w("zoom",...["zoom_out","zoom_in","fit"].map(e=>M(s,e)));return[["header",{class:"ss-bar"},p("bar"),M(s,"panel",{"aria-expanded":"true"})],["nav",{class:"\
ss-tools","aria-label":s.tools},...ct(s)],w("stage",lt(s),ht(s)),["aside",{class:"ss-side"},...dt(s)],["footer",{class:"ss-foot"},p("legend"),w("hint"),p("reado\
ut"),t],p("keys"),p("desk"),p("sheet"),["aside",{class:"ss-handbook","aria-label":s.help},M(s,"close_help"),w("handbook-text")],["div",{class:"ss-toast",role:"s\
tatus",hidden:""}]]}function M(s,t,e){return["button",{type:"button","data-act":t,"aria-label":s[t],title:s[t],...e},X(t)]}function ct(s){let t=e=>{let i=Object.
keys(y).find(o=>y[o]===e);return["button",{type:"button",title:s[`${e}_tip`]+(i?` (${i.toUpperCase()})`:""),"data-act":"use","data-with":e},X(e),s[e]]};return[...[
"select","formation"].map(t),["hr",{}],...["circle","rectangle","polygon","freehand","river"].map(t),["hr",{}],...["ruler","picture"].map(t)]}function lt(s){return[
"svg",{class:"ss-table",tabindex:"0",role:"application","aria-label":s.table_view},p("picture","g"),["g",{class:"ss-traced"}],p("overlay","g"),["g",{class:"ss-i\
nk"}]]}function ht(s){let t=(i,n,o,r)=>["label",{},s[i],["input",{type:"range",name:i,min:n,max:o,value:r,step:"any"}]],e=w("tracing",["input",{type:"file",accept:"\
image/*",hidden:"","aria-label":s.choose_picture}],["button",{type:"button","data-act":"choose_picture"},s.choose_picture],t("size","-2","2","0"),t("opacity","0\
.1","0.9","0.45"),["button",{type:"button","data-act":"remove_picture"},s.remove_picture]);return w("top",p("pen"),e,p("prompt"))}function dt(s){let t=["ruling",
"play","cases","table","rules","fairness","history"],e=o=>["button",{type:"button",role:"tab","data-act":"tab","data-with":o},s[o]],i=o=>["div",{"data-part":o,role:"\
tabpanel","aria-label":s[o]}],n=["selection","broken","impact"].map(o=>p(o));return[["div",{class:"ss-tabs",role:"tablist"},...t.map(e)],...t.map(i),...n]}var $=class{#t="";#e=[0,0];#s=[0,0];constructor(t){this.studio=t,this.bar=h(t.root,".ss-tracing"),this.bar.addEventListener("input",()=>this.#n()),this.chooser=
h(this.bar,"[type=file]"),this.chooser.addEventListener("change",()=>this.#i())}get empty(){return!this.#t}remove(){URL.revokeObjectURL(this.#t),this.#t="",this.#n()}down(t){
this.#s=[t[0]-this.#e[0],t[1]-this.#e[1]]}move(t){this.#e=[t[0]-this.#s[0],t[1]-this.#s[1]],this.#n()}up(){}cancel(){}async#i(){let t=this.chooser.files?.[0];if(!t)
return;let e=Object.assign(new Image,{src:URL.createObjectURL(t)});this.chooser.value="";try{await e.decode()}catch{return URL.revokeObjectURL(e.src),this.studio.
notices.say(this.studio.words.not_a_picture,!0)}this.remove(),this.#t=e.src,this.#e=[0,0],this.#n()}#n(){let[t,e]=["size","opacity"].map(d=>Number(h(this.bar,`[\
name=${d}]`).value)),[i,n]=this.studio.state.table,[o,r]=[i*2**t,n*2**t],[c,a]=[this.#e[0]+(i-o)/2,-this.#e[1]-(n+r)/2],l={x:`${c}`,y:`${a}`,width:`${o}`,height:`${r}`,
opacity:`${e}`};m(h(this.studio.svg,".ss-traced"),this.empty?[]:[["image",{href:this.#t,...l}]]),this.studio.root.classList.toggle("ss-has-picture",!this.empty)}};var x={working:120,resting:1e3,afterZoom:80},ft=["select","ruler"],A=class{state={title:"",lang:"",table:[1,1],extent:[0,0,1,1],tool:"select",working:!1,holding:!1,
sliding:[]};revision=-1;tool="select";#t=0;#e=!1;#s=!1;constructor(t,e){this.host=e,this.words=e.words,this.root=Object.assign(document.createElement("div"),{className:"\
ss-studio",tabIndex:-1}),this.root.classList.toggle("ss-embedded",e.embedded),m(this.root,[...W(e.words),["div",{class:"ss-health",role:"alert",hidden:""}]]),t.
append(this.root),this.svg=h(this.root,".ss-table"),this.notices=new O(this.root),this.camera=new L(this.svg,()=>this.#a(x.afterZoom,!0)),this.link=new T(e.exchange,
{context:()=>this.#i(),show:(i,n)=>this.#n(i,n),showHealth:()=>this.#f()}),this.edit=new S(this),this.tracing=new $(this),this.pointer=new _(this),H(this),R(this),
this.#r(),this.act("tab","ruling"),this.send({do:"open"})}get focused(){let{activeElement:t}=this.root.getRootNode();return t&&this.root.contains(t)?t:null}send(t){
return t.do!=="poll"&&(this.root.ariaBusy="true"),this.link.send(t)}use(t){!ft.includes(t)&&this.root.dataset.tab==="play"&&this.act("tab","ruling"),this.tool=t,
this.#r(),this.send({do:"use",tool:t}),this.svg.focus({preventScroll:!0}),t==="picture"&&this.tracing.empty&&this.act("choose_picture")}act(t,e){({use:()=>this.
use(e??"select"),tab:()=>{this.#c("tab","aria-selected",e??""),e==="play"&&this.tool!=="select"&&this.use("select"),this.#r(),this.revision>=0&&this.refresh()},
panel:()=>this.#u(!this.root.classList.contains("ss-folded")),help:()=>this.#l(!this.root.classList.contains("ss-helping")),close_help:()=>this.#l(!1),zoom_in:()=>this.
camera.zoom(1.4),zoom_out:()=>this.camera.zoom(.7142857142857143),fit:()=>this.camera.fit(),choose_picture:()=>this.tracing.chooser.click(),remove_picture:()=>this.
tracing.remove()})[t]()}closeMenus(t){let e=[...this.root.querySelectorAll(".ss-menu[open]")];for(let i of e)t instanceof Node&&i.contains(t)||i.removeAttribute(
"open");return e.length>0}refresh(){this.#e=!0,this.#a(x.afterZoom,!0)}close(){this.#s=!0,this.camera.watcher.disconnect(),this.root.remove()}#i(){let{camera:t}=this;
return this.#e=!1,{...t.ready&&this.revision>=0?{frame:t.frame,scale:t.scale}:{},held:this.pointer.held,tab:this.root.dataset.tab}}#n(t,e){let{focused:i}=this;for(let[
r,c]of Object.entries(t.parts))m(h(this.root,`[data-part=${r}]`),[c]);let n=t.state.sheet?this.root:this.svg;i&&(!i.isConnected||i.matches(":disabled"))&&n.focus(
{preventScroll:!0});let o=t.state.file!==this.state.file||`${t.state.table}`!=`${this.state.table}`;this.#o(t.state),this.state=t.state,this.revision=t.revision,
this.root.lang!==t.state.lang&&(this.root.lang=t.state.lang),this.edit.answered(t.state.sliding,e.at),this.link.idle&&this.tool!==t.state.tool&&(this.tool=t.state.
tool,this.#r()),this.pointer.held||this.camera.lookAt(t.state.extent,o),this.#h(e)||this.#e?this.refresh():this.#a(t.state.working?x.working:x.resting,t.state.working),
this.host.shown?.(t.state),t.parts.prompt&&this.notices.moveOn(),this.#d(t,e)}#o({file:t,sheet:e=""}){if(t!==this.state.file)this.tracing.remove();else if(e===(this.
state.sheet??""))return;this.root.classList.toggle("ss-covered",!!e);let i=h(this.root,`[data-part=${e.startsWith("desk")?"desk":"sheet"}]`);Object.assign(i,{scrollTop:0,
tabIndex:-1}),(e?i:this.svg).focus({preventScroll:!0})}#h(t){return this.camera.ready&&`${t.frame}`!=`${this.camera.frame}`}#d({error:t,message:e,download:i,clipboard:n,
focus:o,top:r},c){if(t||e?this.notices.say(t??e??"",!!t,c.do):c.do!=="poll"&&this.notices.moveOn(c.do),i&&N(i),n&&j(n).catch(()=>this.notices.say(this.words.clipboard_refused,
!0)),r&&(h(this.root,`[data-part=${r}]`).scrollTop=0),!o)return;let a=h(this.root,o);for(let l=a?.closest("details");l;l=l.parentElement.closest("details"))l.open=
!0;a?.focus(),a?.select?.()}#a(t,e){clearTimeout(this.#t),this.root.ariaBusy=`${e||!this.link.idle}`,!this.#s&&(this.#t=setTimeout(()=>{let i=!document.hidden&&
(!this.host.embedded||this.root.matches(":hover, :focus-within"));this.link.idle&&(e||i)?this.send({do:"poll"}):this.#a(t,e)},t))}#f(){let{health:t}=this.link;this.
notices.warn(this.words[`${t}_${this.host.embedded?"kernel":"server"}`]??""),this.root.dataset.health=t,t==="stopped"&&this.edit.answered([]),this.#a(x.resting,
!1)}#r(){this.#c("use","aria-pressed",this.tool);let t=this.root.dataset.tab==="play"&&this.tool==="select";h(this.root,".ss-hint").textContent=this.words[`${t?
"play":this.tool}_hint`]}#c(t,e,i){this.root.dataset[t]=i;for(let n of this.root.querySelectorAll(`[data-act=${t}][data-with]`))n.setAttribute(e,`${n.getAttribute(
"data-with")===i}`)}async#l(t){this.root.classList.toggle("ss-helping",t);let e=h(this.root,".ss-handbook-text"),i=t&&!e.hasChildNodes()&&(await this.send({do:"\
guide"}))?.guide;i&&m(e,[i])}#u(t){this.root.classList.toggle("ss-folded",t),h(this.root,"[data-act=panel]").setAttribute("aria-expanded",`${!t}`)}};var ut=new URLSearchParams(location.hash.slice(1)).get("token")??"";async function F(s){let e=await fetch("api",{method:"POST",headers:{"Content-Type":"applicat\
ion/json","X-Studio-Token":ut},body:JSON.stringify(s)});if(!e.ok)throw new Error(await e.text());return e.json()}var C=!1;async function q(s){C=!0;let t=await s.
send({do:"go",name:history.state?.file??null});history.replaceState({file:t?.state.file??null},""),C=!1}function pt({title:s,lang:t,file:e}){!C&&e!==void 0&&e!==
(history.state?.file??null)&&history.pushState({file:e},""),document.title!==s&&(document.title=s),document.documentElement.lang!==t&&(document.documentElement.
lang=t)}addEventListener("hashchange",()=>location.reload());try{let{words:s={}}=await F({do:"words"}),t=new A(document.body,{exchange:F,words:s,embedded:!1,shown:pt});
t.svg.focus(),history.state?.file&&q(t),addEventListener("popstate",()=>t.state.file===void 0||q(t))}catch(s){document.body.textContent=s instanceof Error?s.message:
""}
